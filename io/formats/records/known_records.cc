#include "io/formats/records/known_records.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "engine/scale.h"
#include "io/formats/json/framing.h"
#include "io/formats/records/cell_text.h"
#include "io/formats/records/statements.h"
#include "io/formats/records/token_mazes.h"
#include "io/formats/records/wall_fields.h"
#include "io/read/symbol_sets.h"

namespace bitmaze {
namespace {

// A flat cell is row x width + column.
void StateFlatEnds(Fields fields, RecordBuilder& builder) {
  if (builder.failed()) return;
  const int64_t cols = UserCols(builder.grid());
  for (const Field& field : fields) {
    const bool is_start = field.key.ends_with("start_pos");
    if (!is_start && !field.key.ends_with("target_pos")) continue;
    const int64_t place = CoordinateIn(field.text).value_or(-1);
    const Cell cell = {place / cols, place % cols};
    is_start ? builder.StateStart(cell, field.key) : builder.StateGoal(cell, field.key);
  }
}

// In the training files `input_state` is one cell, and so no answer.
std::optional<DatasetRecord> VisualPlanningRecord(FieldList& record, Settings& /*settings*/) {
  const Field* const start = record.Find("metadata.start_pos");
  if (!record.Find("metadata.layout") || !record.Find("metadata.target_pos") || !start)
    return std::nullopt;
  const Field* const state = record.Find("input_state");
  const bool is_flat = CoordinateIn(start->text).has_value();
  return DatasetRecord{.maze = "metadata.layout",
                       .answer = state && state->text.starts_with('[') ? "input_state" : "answer",
                       .cell_habit = is_flat ? CellHabit::kFlat : CellHabit::kUsual,
                       .state = is_flat ? StateFlatEnds : StateQuestion};
}

std::optional<DatasetRecord> EnigmataRecord(FieldList& record, Settings& settings) {
  const Field* const task = record.Find("task_name");
  if (!task || task->text != "maze" || !record.Find("metadata.question")) return std::nullopt;
  UseSymbolsOf(FindPreset("enigmata"), settings);
  return DatasetRecord{
      .maze = "metadata.question", .cell_habit = CellHabit::kFromOne, .state = StateQuestion};
}

// The first field with one maze, or a later one that stores a path for the same maze. What a model
// wrote is never the maze.
std::optional<DatasetRecord> TokenRecord(FieldList& record, Settings& /*settings*/) {
  Field* chosen = nullptr;
  TokenMaze first;
  for (Field& field : record.fields()) {
    const FieldRole role = field.name.role;
    if (role == FieldRole::kReply ||
        (role == FieldRole::kAnswer && !record.paths().answer.empty()) ||
        absl::EndsWithIgnoreCase(ToAbsl(field.key), "response")) {
      continue;
    }
    const std::optional<TokenMaze> maze = FindTokenMaze(field.text);
    if (!maze) continue;
    if (chosen == nullptr || (first.has_rival && !maze->has_rival) ||
        (first.path.empty() && !maze->has_rival && !maze->path.empty() &&
         maze->text == first.text)) {
      chosen = &field;
      first = *maze;
    }
  }
  if (chosen == nullptr) return std::nullopt;
  chosen->name = {FieldRole::kMaze};
  // AlphaMaze keeps its answer there.
  return DatasetRecord{
      .answer = first.text.starts_with("<|") && record.Find("Prompt") ? "Response" : "answer",
      .state = StateQuestion};
}

// Under a name that is not known, in any spelling.
bool MayBeGrid(const Field& field) {
  constexpr size_t kFewestCells = 4;
  if (field.name.role != FieldRole::kOther || !PairsIn(field.text).empty()) return false;
  const std::string cells = absl::StrReplaceAll(
      ToAbsl(field.text),
      {{"\\n", ""}, {"[", ""}, {"]", ""}, {"\"", ""}, {"'", ""}, {",", ""}, {"\n", ""}, {" ", ""}});
  return cells.size() >= kFewestCells && (field.is_string || IsOpener(field.text[0])) &&
         cells.find_first_not_of("#.01OXSEGLFH*@_") == cells.npos;
}

std::optional<DatasetRecord> WallListRecord(FieldList& record, Settings& /*settings*/) {
  const auto walls = std::ranges::find_if(record.fields(), ListsWallCells);
  if (walls == record.fields().end() || std::ranges::any_of(record.fields(), MayBeGrid))
    return std::nullopt;
  walls->name = {FieldRole::kMaze};
  const bool has_rival = std::any_of(walls + 1, record.fields().end(), ListsWallCells);
  return DatasetRecord{.refusal = has_rival ? "the record has two lists of wall cells" : "",
                       .read = ReadWallCells,
                       .state = StateQuestion};
}

}  // namespace

std::optional<DatasetRecord> DescribeUnnamedRecord(FieldList& record, Settings& settings) {
  for (const Dialect dialect :
       {VisualPlanningRecord, EnigmataRecord, TokenRecord, WallListRecord}) {
    if (std::optional<DatasetRecord> parts = dialect(record, settings)) return parts;
  }
  return std::nullopt;
}

}  // namespace bitmaze
