// The table that --queries names: one query a row, on the one map that is the input.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/scale.h"
#include "io/formats/json/framing.h"
#include "io/formats/movingai/loaded_map.h"
#include "io/formats/tables/csv_row.h"
#include "io/read/format.h"
#include "io/read/pipes.h"

namespace bitmaze {
namespace {

constexpr std::array<std::string_view, 5> kQueryHeadings = {"start_row", "start_col", "goal_row",
                                                            "goal_col", "id"};
constexpr size_t kQueryId = 4;
constexpr size_t kNoQueryColumn = SIZE_MAX;

struct QueriesHeader {
  CsvDialect dialect;
  std::array<size_t, kQueryHeadings.size()> places;
  size_t columns = 0;
  size_t end = 0;
};

// "Start Row" and NumPy's "# start_row" are start_row.
std::string QueryHeadingOf(std::string_view cell) {
  cell = Trimmed(cell);
  if (cell.starts_with('#')) cell = Trimmed(cell.substr(1));
  std::string heading = absl::AsciiStrToLower(ToAbsl(cell));
  std::ranges::replace_if(
      heading, [](char c) { return c == ' ' || c == '-'; }, '_');
  return heading;
}

// The cells of a row. Where spaces separate them, several count as one.
void ListQueryCells(const CsvRow& row, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  for (size_t column = 0, filled = row.filled(); column < filled; ++column) {
    if (separator != ' ' || !row[column].empty()) cells.push_back(row[column]);
  }
}

// The columns of an end may be left out where --from or --to gives it.
std::optional<QueriesHeader> AsQueriesHeader(const CsvRow& table_row, CsvDialect dialect,
                                             const Settings& settings) {
  std::vector<std::string_view> row;
  ListQueryCells(table_row, dialect.separator, row);
  QueriesHeader header = {.dialect = dialect, .columns = row.size(), .end = table_row.end()};
  header.places.fill(kNoQueryColumn);
  std::string repeated;
  for (size_t column = 0; column < row.size(); ++column) {
    const size_t kind =
        std::ranges::find(kQueryHeadings, QueryHeadingOf(row[column])) - kQueryHeadings.begin();
    if (kind == kQueryHeadings.size()) continue;
    if (header.places[kind] == kNoQueryColumn) {
      header.places[kind] = column;
    } else if (kind != kQueryId) {
      repeated = kQueryHeadings[kind];
    }
  }
  const auto has_end = [&](size_t first) {
    return std::max(header.places[first], header.places[first + 1]) != kNoQueryColumn;
  };
  if (!(has_end(0) && (has_end(2) || settings.to)) && !(has_end(2) && settings.from)) return {};
  if (!repeated.empty()) throw BadInput(Cat("two columns are headed ", repeated));
  return header;
}

// Titles may stand above it.
QueriesHeader FindQueriesHeader(Window& text, const Settings& settings) {
  constexpr int kLinesTried = 64;
  CsvRow row;
  size_t at = 0;
  for (int tried = 0; tried < kLinesTried && text[at] != Window::kEnd; ++tried) {
    const size_t first = text[at] == '#' && text[at + 1] == ' ' ? at + 2 : at;
    for (const char separator : {',', ';', '\t', '|', ' '}) {
      const CsvDialect dialect = {.separator = separator, .spaced = separator != ' '};
      if (!row.Read(text, first, dialect)) continue;
      if (const auto header = AsQueriesHeader(row, dialect, settings)) return *header;
    }
    at = FindLineEnd(text, at) + 1;
  }
  throw BadInput("the queries need a header with start_row, start_col, goal_row and goal_col");
}

// Also as pandas and NumPy write it, 12.0 or 1.2e+01; but 1.000 might be a thousand.
std::optional<int64_t> QueryCoordinate(std::string_view text) {
  text = Trimmed(text);
  int64_t whole = 0;
  if (absl::SimpleAtoi(ToAbsl(text), &whole)) return whole;
  double number = 0;
  if (!absl::SimpleAtod(ToAbsl(text), &number) || number != std::floor(number)) return {};
  if (std::abs(number) > 1e15 || (number != 0 && text.size() <= 7 && text.ends_with(".000"))) {
    return {};
  }
  return static_cast<int64_t>(number);
}

struct QueryRow : Attachment {
  // Empty past the last cell.
  std::string_view operator[](size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }

  CsvRow csv;
  std::vector<std::string_view> cells;
};

class QueriesDecoder : public Decoder {
 public:
  QueriesDecoder(Settings settings, const QueriesHeader& header, std::shared_ptr<LoadedMap> map)
      : settings_(std::move(settings)), header_(header), map_(std::move(map)) {
    settings_.moves = map_->record().query.rules.moves;
  }

  std::unique_ptr<Attachment> NewScratch() const override { return std::make_unique<QueryRow>(); }

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* scratch) const override {
    auto& row = static_cast<QueryRow&>(*scratch);
    Window text(cursor, settings_.limits.record_bytes);
    const bool is_sound = row.csv.Read(text, 0, header_.dialect);
    if (is_sound) ListQueryCells(row.csv, header_.dialect.separator, row.cells);
    // A stray quote spoils its own line, and not those up to the next quote.
    const size_t end = is_sound ? row.csv.end() : FindLineEnd(text, 0);
    if (text[end] == Window::kEnd && text.overflowed()) {
      throw LimitReached(Cat("the row is longer than ", settings_.limits.record_bytes,
                             " bytes; raise --max-record-bytes"));
    }
    if (!is_sound || !IsFiller(row)) {
      builder.Begin(settings_, cursor.line());
      LoadedMap::Use(map_, builder);
      is_sound ? ReadQuery(row, builder)
               : builder.Fail("a quote is never closed, or has text after it");
      builder.Finish();
    }
    const size_t next = text[end] == '\n' ? end + 1 : end;
    cursor.Skip(next, text.LineEndsBefore(next));
  }

  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
    return NextLineStart(window, window_offset, from);
  }

 private:
  // An empty row, or the header again, as in files that were joined.
  bool IsFiller(const QueryRow& row) const {
    const size_t kind = header_.places[0] != kNoQueryColumn ? 0 : 2;
    const std::string_view cell = row[header_.places[kind]];
    return row.cells.empty() || (cell.size() >= kQueryHeadings[kind].size() &&
                                 QueryHeadingOf(cell) == kQueryHeadings[kind]);
  }

  void ReadQuery(const QueryRow& row, RecordBuilder& builder) const {
    builder.SetId(row[header_.places[kQueryId]]);
    if (row.cells.size() > header_.columns) {
      return builder.Fail(
          Cat("the row has ", row.cells.size(), " cells, but the header has ", header_.columns));
    }
    if (!settings_.from) builder.SetStart(ReadEnd(row, 0, builder));
    if (!settings_.to) builder.SetGoal(ReadEnd(row, 2, builder));
  }

  Cell ReadEnd(const QueryRow& row, size_t first, RecordBuilder& builder) const {
    const auto read = [&](size_t kind) {
      const std::optional<int64_t> number = QueryCoordinate(row[header_.places[kind]]);
      if (!number) builder.Fail(Cat(kQueryHeadings[kind], " must be a whole number, such as 12"));
      return number.value_or(0);
    };
    const Cell cell = {read(first), read(first + 1)};
    const Grid& grid = map_->record().grid;
    if (ContainsUserCell(grid, cell)) return ToRaster(grid, cell);
    builder.Fail(Cat("the ", first == 0 ? "start " : "goal ", cell.row, ",", cell.col,
                     " is outside the ", UserRows(grid), "x", UserCols(grid), " map"));
    return {};
  }

  Settings settings_;
  QueriesHeader header_;
  std::shared_ptr<LoadedMap> map_;
};

Opened OpenQueries(const Document& document, const Settings& settings) {
  constexpr int64_t kSample = 1 << 20;
  if (settings.queries_map.empty()) throw BadInput("give a file of queries with --queries");
  Cursor cursor;
  cursor.Open(*document.bytes, 0, {});
  Window text(cursor, kSample);
  const QueriesHeader header = FindQueriesHeader(text, settings);
  const size_t first = text[header.end] == '\n' ? header.end + 1 : header.end;

  Opened opened;
  opened.first_offset = static_cast<int64_t>(first);
  opened.lines_before = text.LineEndsBefore(first);
  Settings for_map = settings;
  for_map.format = settings.queries_map_format;
  const std::shared_ptr<const Document> source = RereadableDocumentAt(settings.queries_map);
  const auto map = std::make_shared<LoadedMap>(*source, std::move(for_map),
                                               EstimateLines(*document.bytes, opened.first_offset));
  const Record& record = map->record();
  opened.batch_records = QueriesPerBatch(record.grid.rows, record.grid.cols);
  opened.origin = {.source = record.origin->source,
                   .file = document.name,
                   .format = record.origin->format,
                   .counts_queries = true};
  opened.decoder = std::make_shared<QueriesDecoder>(settings, header, map);
  return opened;
}

}  // namespace

Format QueriesFormat() {
  return {
      .name = "queries", .summary = "the CSV of --queries", .is_text = true, .open = OpenQueries};
}

}  // namespace bitmaze
