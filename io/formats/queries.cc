// The table that --queries names: one query a row, on the one map that is the input.
#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "engine/errors.h"
#include "io/formats/json/framing.h"
#include "io/formats/movingai/loaded_map.h"
#include "io/formats/records/statements.h"
#include "io/formats/tables/table_decoder.h"
#include "io/read/format.h"
#include "io/read/pipes.h"

namespace bitmaze {
namespace {

// --field names the map, and nothing in the queries.
FieldPaths QueryPaths(const Settings& settings) { return {.answer = PathsOf(settings).answer}; }

class QueriesDecoder : public TableDecoder {
 public:
  QueriesDecoder(const Settings& settings, TableHeader header, std::shared_ptr<LoadedMap> map)
      : TableDecoder(settings, std::move(header)), map_(std::move(map)) {}

 private:
  FieldPaths paths() const override { return QueryPaths(settings()); }

  void ReadRow(RecordReader& reader, int64_t /*line*/, RecordBuilder& builder) const override {
    LoadedMap::Use(map_, builder);
    builder.ForbidCorners();
    StateLabels(reader.fields().fields(), {}, builder);
    StateQuestion(reader.fields().fields(), builder);
  }

  std::shared_ptr<LoadedMap> map_;
};

// The columns of one end may be left out where --from or --to gives it.
TableHeader FindQueriesHeader(Window& text, const Settings& settings) {
  auto header = FindHeader(text, ",;\t| ", QueryPaths(settings), [&](const TableHeader& found) {
    const bool has_start = found.Find(FieldRole::kStart).has_value();
    const bool has_goal = found.Find(FieldRole::kGoal).has_value();
    CsvRow row;
    size_t at = found.end;
    while (row.Read(text, at, found.dialect) && row.filled() == 0 && text[row.end()] == '\n') {
      at = row.end() + 1;
    }
    // A title such as "From start to goal" has those words too, but no number under them.
    const std::string_view below = text.Slice(at, FindLineEnd(text, at));
    return ((has_start && (has_goal || settings.to)) || (has_goal && settings.from)) &&
           (below.empty() || std::ranges::any_of(below, IsDigit) || found.dialect.separator != ' ');
  });
  if (header) return *std::move(header);
  throw BadInput("the queries need a header with start_row, start_col, goal_row and goal_col");
}

Opened OpenQueries(const Document& document, const Settings& settings) {
  constexpr int64_t kSample = 1 << 20;
  if (settings.queries_map.empty()) throw BadInput("give a file of queries with --queries");
  Cursor cursor;
  cursor.Open(*document.bytes, 0, {});
  Window text(cursor, kSample);
  TableHeader header = FindQueriesHeader(text, settings);

  Settings for_map = settings;
  for_map.format = settings.queries_map_format;
  const std::shared_ptr<const Document> source = RereadableDocumentAt(settings.queries_map);
  const auto map =
      std::make_shared<LoadedMap>(*source, std::move(for_map),
                                  EstimateLines(*document.bytes, static_cast<int64_t>(header.end)));
  const Record& record = map->record();
  Settings for_queries = settings;
  for_queries.moves = record.query.rules.moves;
  Opened opened = TableDecoder::Open(
      std::make_shared<QueriesDecoder>(for_queries, std::move(header), map), text);
  opened.batch_records = QueriesPerBatch(record.grid.rows, record.grid.cols);
  opened.origin = {.source = record.origin->source,
                   .file = document.name,
                   .format = record.origin->format,
                   .counts_queries = true};
  return opened;
}

}  // namespace

Format QueriesFormat() {
  return {
      .name = "queries", .summary = "the CSV of --queries", .is_text = true, .open = OpenQueries};
}

}  // namespace bitmaze
