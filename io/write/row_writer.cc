#include "io/write/row_writer.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

#include "io/write/csv.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

constexpr size_t kShortField = 64;  // No number and no word is longer.

// Below 10,000, no branch depends on the count of digits. May write past the end that it returns.
char* PutNumber(int64_t number, char* next) {
  if (number < 0 || number >= 10000) return std::to_chars(next, next + kShortField, number).ptr;
  static_assert(std::endian::native == std::endian::little);
  const auto value = static_cast<uint32_t>(number);
  // One byte for each digit, the highest first.
  const uint32_t pairs = value / 100 | value % 100 << 16;
  const uint32_t tens = (pairs * 103 >> 10) & 0x000f000f;
  const uint32_t digits = tens | (pairs - 10 * tens) << 8;
  const int zeros = std::countr_zero(digits | 1U << 24) / 8;
  const uint32_t text = (digits | 0x30303030) >> 8 * zeros;
  std::memcpy(next, &text, sizeof text);
  return next + 4 - zeros;
}

char* PutText(std::string_view text, char* next) {
  const size_t size = text.size();
  if (size < 4 || size > 16) return std::copy(text.begin(), text.end(), next);
  // Four copies that may overlap cost less than a call, and need no branch on the size.
  const size_t step = size / 8 * 4 - size / 16 * 4;
  for (const size_t at : {size_t{0}, step, size - 4 - step, size - 4})
    std::memcpy(next + at, text.data() + at, 4);
  return next + size;
}

}  // namespace

std::string CsvHeader(const RowLayout& layout) {
  std::string header;
  for (const Column& column : layout.columns) header.append(column.name).push_back(',');
  header.back() = '\n';
  return header;
}

// The common fields are written through a local pointer, into room that is reserved once.
void RowWriter::Append(const Record& record, const Result& result, TextBuffer& out) {
  if (record.origin != origin_) {
    origin_ = record.origin;
    source_.Clear();
    AppendCsvText(origin_->source, raw_text_, source_);
  }
  const size_t before = out.size();
  const size_t room = layout_.columns.size() * (kShortField + 1) + source_.size();
  const bool is_whole = record.query.rules.moves != Moves::kOctile;
  char* next = out.Reserve(room);
  for (const Column& column : layout_.columns) {
    if (column.kind == Column::Kind::kInteger) {
      const int64_t number = column.integer(record, result);
      if (number != Column::kMissing) next = PutNumber(number, next);
    } else if (column.kind == Column::Kind::kWord) {
      next = PutText(column.text(record, result).substr(0, kShortField), next);
    } else if (column.kind == Column::Kind::kSource) {
      next = PutText(source_.view(), next);
    } else if (column.kind == Column::Kind::kLength && HasNoRoute(result)) {
      next = PutText("-1", next);
    } else if (column.kind == Column::Kind::kLength && HasRoute(result) && is_whole) {
      next = PutNumber(WholeLength(record, result.cost, layout_.unit), next);
    } else {
      out.Advance(next);
      AppendLongField(column, record, result, out);
      next = out.Reserve(room);
    }
    *next++ = ',';
  }
  out.Advance(next - 1);
  // Readers of CSV drop an empty line, and every row after it would move up.
  if (out.size() == before) out.Append("\"\"");
  out.Append('\n');
}

void RowWriter::AppendLongField(const Column& column, const Record& record, const Result& result,
                                TextBuffer& out) const {
  if (column.kind == Column::Kind::kLength) {
    if (HasRoute(result)) AppendLength(record, result.cost, layout_.unit, out);
  } else if (column.kind != Column::Kind::kPath) {
    AppendCsvText(column.text(record, result), raw_text_, out);
  } else if (HasPath(result)) {
    AppendPath(record, result.start, result.details->path, layout_.path_as_cells, out);
  }
}

}  // namespace bitmaze
