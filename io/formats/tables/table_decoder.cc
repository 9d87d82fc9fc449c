#include "io/formats/tables/table_decoder.h"

#include <algorithm>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/framing.h"

namespace bitmaze {

struct TableDecoder::Scratch : RecordReader {
  using RecordReader::RecordReader;

  CsvRow row;
};

TableDecoder::TableDecoder(Settings settings, TableHeader header, Dialect dialect)
    : settings_(std::move(settings)),
      alphabet_(settings_),
      header_(std::move(header)),
      dialect_(dialect) {
  header_.RequireDistinct();
}

Opened TableDecoder::Open(std::shared_ptr<const TableDecoder> decoder, const Window& text) {
  const size_t first = decoder->header_.end;
  return {.decoder = std::move(decoder),
          .first_offset = static_cast<int64_t>(first),
          .lines_before = text.LineEndsBefore(first)};
}

std::unique_ptr<Attachment> TableDecoder::NewScratch() const {
  return std::make_unique<Scratch>(settings_, alphabet_, dialect_);
}

// A call must stop where the first header holds, since the next call knows no other. So the rows
// under a different one are all read in one call, and are held in memory together.
void TableDecoder::Next(Cursor& cursor, RecordBuilder& builder, Attachment* attachment) const {
  constexpr int64_t kMostRows = 1'000'000;
  constexpr int64_t kMostBytes = int64_t{256} << 20;
  auto& scratch = static_cast<Scratch&>(*attachment);
  const int64_t first_offset = cursor.offset();
  std::optional<TableHeader> other = NextUnder(header_, cursor, builder, scratch);
  const auto heading = &TableHeader::Column::heading;
  for (int64_t rows = 0; other && !cursor.AtEnd(); ++rows) {
    if (std::ranges::equal(other->columns, header_.columns, {}, heading, heading)) return;
    if (rows == kMostRows || cursor.offset() - first_offset > kMostBytes) {
      throw LimitReached("too many rows follow a header with other columns; split the file there");
    }
    if (auto next = NextUnder(*other, cursor, builder, scratch)) other = std::move(next);
  }
}

// Reads one row. If it is a header, it is returned.
std::optional<TableHeader> TableDecoder::NextUnder(const TableHeader& header, Cursor& cursor,
                                                   RecordBuilder& builder, Scratch& scratch) const {
  const int64_t most_bytes = settings_.limits.record_bytes;
  const auto too_long = [&] {
    return Cat("the row is longer than ", most_bytes, " bytes; raise --max-record-bytes");
  };
  CsvRow& row = scratch.row;
  Window text(cursor, most_bytes);
  const bool is_sound = row.Read(text, 0, header.dialect);
  // A stray quote spoils its own line, and not those up to the next quote.
  const size_t end = is_sound ? row.end() : FindLineEnd(text, 0);
  if (text[end] == Window::kEnd && text.overflowed()) throw LimitReached(too_long());

  std::optional<TableHeader> repeated;
  const bool is_fence = row.size() == 1 && row[0].starts_with("```");
  if (is_sound && header.IsRepeatedBy(row)) {
    repeated = header_.Rearranged(row, paths());
  } else if (!is_sound || (row.filled() > 0 && !is_fence)) {
    builder.Begin(settings_, cursor.line());
    if (static_cast<int64_t>(end) > most_bytes) {
      builder.Refuse(Refusal::kLimit, too_long());
    } else if (!is_sound) {
      builder.Fail("a quote is never closed, or has text after it");
    } else if (!header.Fits(row)) {
      const size_t cells = std::max(row.filled(), std::min(row.size(), header.columns.size()));
      builder.Fail(Cat("the row has ", cells, cells == 1 ? " cell" : " cells",
                       ", but the header has ", header.columns.size()));
    } else {
      scratch.fields().Start(paths());
      header.AddFields(row, scratch.fields());
      ReadRow(scratch, cursor.line(), builder);
      if (settings_.keep.any()) header.KeepFields(row, builder, scratch.keeper());
    }
    builder.Finish();
  }
  const size_t next = text[end] == '\n' ? end + 1 : end;
  cursor.Skip(next, text.LineEndsBefore(next));
  return repeated;
}

std::optional<int64_t> TableDecoder::GuessStart(std::string_view window, int64_t window_offset,
                                                int64_t from) const {
  constexpr int kLinesTried = 4096;
  Window text(window);
  CsvRow row;
  auto at = static_cast<size_t>(std::max<int64_t>(from - window_offset - 1, 0));
  for (int tried = 0; tried < kLinesTried; ++tried) {
    at = FindLineEnd(text, at) + 1;
    if (at >= window.size()) break;
    if (row.Read(text, at, header_.dialect) && header_.Fits(row)) {
      return window_offset + static_cast<int64_t>(at);
    }
  }
  return std::nullopt;
}

}  // namespace bitmaze
