#include "io/output/row_writer.h"

#include "io/output/csv.h"
#include "io/output/routes.h"

namespace bitmaze {

std::string CsvHeader(const RowLayout& layout) {
  std::string header;
  for (const Column& column : layout.columns) header.append(column.name).push_back(',');
  header.back() = '\n';
  return header;
}

void RowWriter::Append(const Record& record, const Result& result, TextBuffer& out) {
  const size_t before = out.size();
  for (const Column& column : layout_.columns) {
    if (&column != layout_.columns.data()) out.Append(',');
    switch (column.kind) {
      case Column::Kind::kInteger:
        if (const int64_t number = column.integer(record, result); number != Column::kMissing) {
          out.AppendNumber(number);
        }
        break;
      case Column::Kind::kLength:
        if (HasRoute(result)) AppendLength(record, result.cost, layout_.unit, out);
        if (HasNoRoute(result)) out.Append("-1");
        break;
      case Column::Kind::kWord:
      case Column::Kind::kCount:
        out.Append(column.text(record, result));
        break;
      case Column::Kind::kUserText:
        AppendCsvText(column.text(record, result), raw_text_, out);
        break;
      case Column::Kind::kSource:
        if (record.origin != origin_) {
          origin_ = record.origin;
          source_.Clear();
          AppendCsvText(column.text(record, result), raw_text_, source_);
        }
        out.Append(source_.view());
        break;
      case Column::Kind::kPath:
        if (HasPath(result)) {
          AppendPath(record, result.start, result.details->path, layout_.path_as_cells, out);
        }
        break;
    }
  }
  // Readers of CSV drop an empty line, and every row after it would move up.
  if (out.size() == before) out.Append("\"\"");
  out.Append('\n');
}

}  // namespace bitmaze
