// A table with one maze a row, in one cell: flattened as in Maze-Hard, on several lines, or as a
// list.
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/cell_text.h"
#include "io/formats/json/framing.h"
#include "io/formats/json/grid_string.h"
#include "io/formats/json/gym_records.h"
#include "io/formats/json/quick_record.h"
#include "io/formats/json/record_parser.h"
#include "io/formats/tables/csv_row.h"
#include "io/formats/tables/table_header.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

struct TableScratch : Attachment {
  CsvRow row;
  std::string cells;
  std::optional<RecordParser> parser;
};

std::optional<Cell> TableCell(std::string_view row, std::string_view col) {
  const std::optional<int64_t> row_number = WholeNumberIn(row);
  const std::optional<int64_t> col_number = WholeNumberIn(col);
  if (!row_number || !col_number) return std::nullopt;
  return Cell{*row_number, *col_number};
}

class TableDecoder : public Decoder {
 public:
  TableDecoder(Settings settings, TableHeader header)
      : settings_(std::move(settings)), alphabet_(settings_), header_(std::move(header)) {}

  std::unique_ptr<Attachment> NewScratch() const override {
    return std::make_unique<TableScratch>();
  }

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* attachment) const override {
    auto& scratch = static_cast<TableScratch&>(*attachment);
    CsvRow& row = scratch.row;
    Window text(cursor, settings_.limits.record_bytes);
    const bool is_sound = row.Read(text, 0, header_.dialect);
    // A stray quote spoils its own line, and not those up to the next quote.
    const size_t end = is_sound ? row.end() : FindLineEnd(text, 0);
    const bool too_long = static_cast<int64_t>(end) > settings_.limits.record_bytes;
    if (too_long && text[end] == Window::kEnd && text.overflowed()) throw LimitReached(TooLong());
    if (!is_sound || too_long || !IsFiller(row)) {
      builder.Begin(settings_, cursor.line());
      if (too_long) {
        builder.Refuse(Refusal::kLimit, TooLong());
      } else if (!is_sound) {
        builder.Fail("a quote is never closed, or has text after it");
      } else {
        ReadRow(cursor.line(), builder, scratch);
      }
      builder.Finish();
    }
    const size_t next = text[end] == '\n' ? end + 1 : end;
    cursor.Skip(next, text.LineEndsBefore(next));
  }

  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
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

 private:
  std::string TooLong() const {
    return Cat("the row is longer than ", settings_.limits.record_bytes,
               " bytes; raise --max-record-bytes");
  }

  // An empty row, a Markdown fence, or the header again, as in files that were joined.
  bool IsFiller(const CsvRow& row) const {
    if (row.size() == 1 && row[0].starts_with("```")) return true;
    return row.filled() == 0 || Trimmed(row[header_.maze]) == header_.maze_heading;
  }

  void ReadRow(int64_t line, RecordBuilder& builder, TableScratch& scratch) const {
    const CsvRow& row = scratch.row;
    if (!header_.Fits(row)) {
      const size_t cells = std::max(row.filled(), std::min(row.size(), header_.columns));
      return builder.Fail(Cat("the row has ", cells, cells == 1 ? " cell" : " cells",
                              ", but the header has ", header_.columns));
    }
    std::string_view grid = row[header_.maze];
    std::optional<Shape> stated;
    if (const auto sides = TableCell(row[header_.rows], row[header_.cols]))
      stated = Shape{sides->row, sides->col};
    if (header_.is_gym) {
      ReadGymMetadata(grid, line, builder, scratch);
    } else if (IsList(grid)) {
      ReadList(Trimmed(grid), stated, line, builder, scratch);
    } else {
      grid = WithoutSeparators(grid, alphabet_, builder, scratch.cells);
      ReadGridString(grid, stated, alphabet_, builder);
    }
    if (header_.id != TableHeader::kAbsent) builder.SetId(row[header_.id]);
    if (const auto start = ReadEnd(row, header_.start, "start", settings_.from, builder))
      builder.SetStart(*start);
    if (const auto goal = ReadEnd(row, header_.goal, "goal", settings_.to, builder))
      builder.SetGoal(*goal);
    if (HasLoneNumber(row, header_.start) && HasLoneNumber(row, header_.goal))
      builder.ForbidCorners();

    const std::string_view answer = row[header_.answer];
    if (Trimmed(answer).empty() || ReadPaintedAnswer(answer, grid, builder)) return;
    const std::string_view text = Trimmed(answer);
    builder.SetAnswerText(WholeNumberIn(text) ? text.substr(0, text.find('.')) : text);
  }

  bool IsList(std::string_view grid) const {
    return grid.starts_with("array(") ||
           (grid.starts_with('[') && !alphabet_.Of('[').named && grid.ends_with(']'));
  }

  void ReadList(std::string_view list, std::optional<Shape> stated, int64_t line,
                RecordBuilder& builder, TableScratch& scratch) const {
    if (!settings_.shape &&
        ReadQuickRecord(list, true, "", alphabet_, builder, scratch.cells) == list.size()) {
      return;
    }
    if (!scratch.parser) scratch.parser.emplace(settings_, alphabet_);
    scratch.parser->ReadCell(list, line, stated, builder);
  }

  void ReadGymMetadata(std::string_view metadata, int64_t line, RecordBuilder& builder,
                       TableScratch& scratch) const {
    std::string& record = scratch.cells;
    record = Cat("{\"metadata\":", metadata, "}");
    const size_t size = record.size();
    record.append(Cursor::kPadding, ' ');
    if (!scratch.parser) scratch.parser.emplace(settings_, alphabet_, DescribeGymRecord);
    scratch.parser->Read({record.data(), size}, line, "", builder);
  }

  // Such as source 3 and target 8, which may number the cells.
  static bool HasLoneNumber(const CsvRow& row, const TableHeader::End& end) {
    return std::ranges::any_of(
        end.maybe_pairs, [&](size_t column) { return WholeNumberIn(row[column]).has_value(); });
  }

  static std::optional<Cell> ReadEnd(const CsvRow& row, const TableHeader::End& end,
                                     std::string_view what, std::optional<Cell> given,
                                     RecordBuilder& builder) {
    if (!Trimmed(row[end.row]).empty() || !Trimmed(row[end.col]).empty()) {
      const std::optional<Cell> cell = given ? given : TableCell(row[end.row], row[end.col]);
      if (!cell) builder.Fail(Cat(what, "_row and ", what, "_col must both be whole numbers"));
      return cell;
    }
    std::string_view pair = Trimmed(row[end.pair]);
    for (const size_t column : end.maybe_pairs) {
      if (pair.empty() && ResemblesCell(Trimmed(row[column]))) pair = Trimmed(row[column]);
    }
    if (pair.empty()) return std::nullopt;
    const std::optional<Cell> cell = given ? given : CellIn(pair);
    if (!cell) builder.Fail(Cat("the ", what, " is not a row and a column"));
    return cell;
  }

  const Settings settings_;
  const Alphabet alphabet_;
  const TableHeader header_;
};

bool RecognisesTable(std::string_view head, std::string_view /*name*/, const Settings& settings) {
  Window text(head);
  return FindTableHeader(text, settings, false).has_value();
}

Opened OpenTable(const Document& document, const Settings& settings) {
  constexpr int64_t kSample = 1 << 20;
  Cursor cursor;
  cursor.Open(*document.bytes, 0, {});
  Window text(cursor, kSample);
  std::optional<TableHeader> header = FindTableHeader(text, settings, true);
  if (!header) {
    throw BadInput(settings.field.empty()
                       ? "no column is headed maze, grid, maps, matrix or question; give --field"
                       : Cat("no column is headed \"", settings.field, "\", which --field names"));
  }
  if (!header->doubt.empty()) throw BadInput(header->doubt);

  Opened opened;
  if (header->is_gym) opened.convention = "reasoning-gym, each record's own symbols";
  const size_t first = text[header->end] == '\n' ? header->end + 1 : header->end;
  opened.first_offset = static_cast<int64_t>(first);
  opened.lines_before = text.LineEndsBefore(first);
  opened.decoder = std::make_shared<TableDecoder>(settings, *std::move(header));
  return opened;
}

}  // namespace

Format TableFormat() {
  return {.name = "table",
          .summary = "CSV with one maze a row, in one column (Maze-Hard)",
          .rank = Format::Rank::kLayout,
          .is_text = true,
          .recognises = RecognisesTable,
          .open = OpenTable};
}

}  // namespace bitmaze
