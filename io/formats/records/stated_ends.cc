#include "io/formats/records/stated_ends.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "engine/scale.h"
#include "io/formats/json/framing.h"
#include "io/formats/records/cell_text.h"
#include "io/read/alphabet.h"

namespace bitmaze {
namespace {

using Axis = FieldName::Axis;
using Fit = FieldName::Fit;
using Cells = absl::InlinedVector<Cell, 2>;

std::string Quoted(std::string_view key) { return Cat("\"", key, "\""); }

Cell CellOf(const NumberPair& pair, const Settings& settings) {
  if (pair.names != NumberPair::Names::kRowCol)
    return WrittenCell(settings, pair.first, pair.second);
  const bool col_first = settings.cells && settings.cells->col_first;
  return col_first ? WrittenCell(settings, pair.second, pair.first)
                   : WrittenCell(settings, pair.first, pair.second);
}

bool IsBlank(std::string_view text) { return absl::StripAsciiWhitespace(ToAbsl(text)).empty(); }

// Reads the fields of the start, of the goal or of the levers. Those that give cells must agree.
class EndReader {
 public:
  EndReader(FieldRole role, Fields fields, RecordBuilder& builder)
      : role_(role), builder_(builder) {
    const Settings& settings = builder.settings();
    is_overridden_ = role == FieldRole::kStart ? settings.from.has_value()
                                               : role == FieldRole::kGoal && settings.to;
    for (const Field& field : fields) {
      if (field.name.role != role) continue;
      field.name.axis == Axis::kPair ? ReadPairs(field) : ReadCoordinate(field, fields);
    }
    for (const Cell cell : cells_) {
      if (role == FieldRole::kStart) builder.StateStart(cell, key_);
      if (role == FieldRole::kGoal) builder.StateGoal(cell, key_);
      if (role == FieldRole::kLever) builder.StateLever(cell, key_);
    }
  }

  const Cells& cells() const { return cells_; }
  // A field such as `source` that holds one number or nothing.
  const Field* vague() const { return vague_; }

 private:
  void ReadPairs(const Field& field) {
    // Under a name such as `target`, a long list is a path.
    const size_t most =
        field.name.fit == Fit::kPossible && !field.key.ends_with('s') ? 1 : SIZE_MAX;
    const NumberPairs pairs = PairsIn(field.text, most);
    if (!pairs.empty()) return Take(field, pairs);
    Pass(field, ResemblesCell(field.text), "[row, col]");
  }

  // The row's field, or x's, takes the two together.
  void ReadCoordinate(const Field& field, Fields fields) {
    const Axis axis = field.name.axis;
    const bool is_first = axis == Axis::kRow || axis == Axis::kX;
    const auto other = static_cast<Axis>(static_cast<int>(axis) + (is_first ? 1 : -1));
    const std::optional<int64_t> number = CoordinateIn(field.text);
    if (!number) return Pass(field, false, "a whole number");
    bool is_paired = false;
    for (const Field& partner : fields) {
      if (partner.name.role != role_ || partner.name.axis != other) continue;
      const std::optional<int64_t> second = CoordinateIn(partner.text);
      is_paired |= second.has_value();
      if (!second || !is_first) continue;
      const auto names = axis == Axis::kRow ? NumberPair::Names::kRowCol : NumberPair::Names::kXy;
      Take(field, {{*number, *second, names}});
    }
    if (is_paired) return;
    Doubt(field.name.fit == Fit::kSure || role_ == FieldRole::kLever,
          Cat(Quoted(field.key), " needs a whole number for the ", is_first ? "column" : "row",
              " beside it"));
  }

  void Take(const Field& field, const NumberPairs& pairs) {
    const Settings& settings = builder_.settings();
    Cells cells;
    for (const NumberPair& pair : pairs) {
      if (pair.names == NumberPair::Names::kXy && !settings.cells) {
        return Doubt(true,
                     Cat("in ", Quoted(field.key), ", x may be a row or a column; say --cells ",
                         "xy0 if it is the column, or rc0 if it is the row"));
      }
      cells.push_back(CellOf(pair, settings));
    }
    if (!cells_.empty() && cells != cells_) {
      return Doubt(true, Cat(Quoted(key_), " and ", Quoted(field.key), " give different cells"));
    }
    cells_ = std::move(cells);
    key_ = field.key;
  }

  // For a field whose value is no cell.
  void Pass(const Field& field, bool seems_meant, std::string_view expected) {
    const bool is_blank = IsBlank(field.text) || field.text == "[]";
    const Fit fit = field.name.in_meta ? std::max(field.name.fit, Fit::kLikely) : field.name.fit;
    bool is_fault = seems_meant || (fit == Fit::kSure && !is_blank);
    if (role_ == FieldRole::kLever) {
      // It may count the levers, or name their mark.
      const bool says_none = is_blank || CellNumber(field.text) == 0;
      is_fault |= !says_none && builder_.lever_count() == 0;
      if (!is_fault) return;
    } else if (!is_fault && fit == Fit::kPossible) {
      if (is_blank || CoordinateIn(field.text)) vague_ = &field;
      return;
    }
    Doubt(is_fault, Cat(Quoted(field.key), " is ",
                        is_blank ? "empty" : Cat(Brief(field.text), ", not ", expected)));
  }

  // Marks make up for an end that is not given, but not for one that cannot be read.
  void Doubt(bool is_fault, const std::string& cause) {
    is_fault && !is_overridden_ ? builder_.Fail(cause) : builder_.RuleOutCorners(cause);
  }

  FieldRole role_;
  RecordBuilder& builder_;
  bool is_overridden_ = false;
  Cells cells_;
  std::string_view key_;
  const Field* vague_ = nullptr;
};

// The first and the last cell of a field that is a list of cells.
std::optional<std::pair<Cell, Cell>> EndsOfPath(const Field& field, const Settings& settings) {
  const NumberPairs path = PairsIn(field.text);
  if (path.size() < 2) return std::nullopt;
  return std::pair(CellOf(path.front(), settings), CellOf(path.back(), settings));
}

void CheckAxesByPaths(Cell start, Cell goal, Fields fields, RecordBuilder& builder) {
  const Settings& settings = builder.settings();
  const std::pair ends = {start, goal};
  const std::pair<Cell, Cell> swapped = {{start.col, start.row}, {goal.col, goal.row}};
  if (settings.cells || settings.from || settings.to || swapped == ends) return;
  for (const Field& field : fields) {
    const bool is_stored = field.name.role == FieldRole::kPath ||
                           (field.name.role == FieldRole::kAnswer && settings.answer_field.empty());
    auto path = is_stored ? EndsOfPath(field, settings) : std::nullopt;
    if (!path || *path == ends || *path == std::pair(goal, start)) continue;
    if (*path == swapped || std::pair(path->second, path->first) == swapped) {
      builder.Fail(Cat("the ends are those of ", Quoted(field.key), " with x and y swapped; say ",
                       "which is the row with --cells rc0 or --cells xy0"));
    }
  }
}

// A path may leave out its start.
bool JoinsCorners(std::pair<Cell, Cell> path, const Grid& grid) {
  const Cell corner = {UserRows(grid) - 1, UserCols(grid) - 1};
  if (path.first == corner) std::swap(path.first, path.second);
  const Cell first = path.first;
  return path.second == corner &&
         (first == Cell{0, 0} || first == Cell{0, 1} || first == Cell{1, 0});
}

// One or two pairs of whole numbers, other than the grid's size; also within an object.
bool HoldsPair(std::string_view text, const Grid& grid, int depth = 0) {
  constexpr int kDeepest = 3;
  const auto [least, most] = std::minmax(grid.rows, grid.cols);
  for (const NumberPair& pair : text.size() <= kLongestPair ? PairsIn(text, 2) : NumberPairs()) {
    const auto [low, high] = std::minmax(pair.first, pair.second);
    // Without brackets, it may be a number such as 0,25 or 1 024.
    const bool may_be_cell = IsOpener(text[0]) || (low >= 0 && low <= least && high <= most);
    if (may_be_cell && (low != least || high != most)) return true;
  }
  if (depth == kDeepest || !text.starts_with('{')) return false;
  Window object(text);
  for (Items items(object, 0); items.Next() && items.IsWhole();) {
    if (HoldsPair(items.value(), grid, depth + 1)) return true;
  }
  return false;
}

// Such as x1 and y1, sr and sc, or agent_row and agent_col.
bool NameTwoAxes(std::string_view first, std::string_view second) {
  if (first.size() != second.size()) return false;
  std::string changes;
  for (size_t at = 0; at < first.size(); ++at) {
    if (first[at] != second[at]) changes += {first[at], second[at]};
  }
  absl::AsciiStrToLower(&changes);
  return changes == "xy" || changes == "rc" || changes == "ij" || changes == "rcwl";
}

// Why the corners may not be meant by a record with no marks and no ends; empty if they are.
std::string CornerDoubt(Fields fields, const Grid& grid, const Settings& settings) {
  constexpr size_t kMostNumbers = 64;  // They are compared in pairs.
  absl::InlinedVector<std::string_view, 8> numbers;
  for (const Field& field : fields) {
    if (field.name.role == FieldRole::kPath) {
      const auto path = EndsOfPath(field, settings);
      if (path && !JoinsCorners(*path, grid))
        return Cat(Quoted(field.key), " does not join the corners");
    }
    if (field.name.role == FieldRole::kBreak && field.key.empty() && !settings.breaks) {
      return "a number follows the list";
    }
    if (field.name.role != FieldRole::kOther) continue;
    if (HoldsPair(field.text, grid)) {
      return Cat(field.key.empty() ? Brief(field.text) : Quoted(field.key), " may give an end");
    }
    if (numbers.size() == kMostNumbers || !CoordinateIn(field.text)) continue;
    for (const std::string_view key : numbers) {
      if (NameTwoAxes(key, field.key) || NameTwoAxes(field.key, key)) {
        return Cat(Quoted(key), " and ", Quoted(field.key), " may give an end");
      }
    }
    numbers.push_back(field.key);
  }
  return {};
}

}  // namespace

void StateEnds(Fields fields, RecordBuilder& builder) {
  const bool is_marked = builder.start_count() + builder.goal_count() > 0;
  if (std::ranges::any_of(fields, [](const Field& field) { return GivesAnEnd(field.name.role); })) {
    const EndReader start(FieldRole::kStart, fields, builder);
    const EndReader goal(FieldRole::kGoal, fields, builder);
    const EndReader levers(FieldRole::kLever, fields, builder);
    if (!is_marked && start.cells().size() == 1 && goal.cells().size() == 1) {
      return CheckAxesByPaths(start.cells()[0], goal.cells()[0], fields, builder);
    }
    if (start.vague() && goal.vague()) {
      builder.RuleOutCorners(Cat(Quoted(start.vague()->key), " and ", Quoted(goal.vague()->key),
                                 " may be ends, but are not cells"));
    }
  }
  if (is_marked) return;
  const std::string doubt = CornerDoubt(fields, builder.grid(), builder.settings());
  if (!doubt.empty()) builder.RuleOutCorners(doubt);
}

}  // namespace bitmaze
