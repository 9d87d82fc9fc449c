#include "io/formats/records/stated_ends.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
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

// Reads the fields of the start, of the goal or of the levers. Those that give cells must agree.
class EndReader {
 public:
  EndReader(FieldRole role, RecordBuilder& builder) : role_(role), builder_(builder) {}

  void Add(const Field& field) {
    if (field.name.axis == Axis::kPair) return ReadPairs(field);
    const std::optional<int64_t> number = CoordinateIn(field.text);
    if (!number) return Pass(field, false, "a whole number");
    Coordinate& held = coordinates_[static_cast<size_t>(field.name.axis) - 1];
    if (held.field != nullptr && held.number != *number) Disagree(held.field->key, field.key);
    held = {&field, *number};
  }

  void Finish() {
    Join(coordinates_[0], coordinates_[1], NumberPair::Names::kRowCol);
    Join(coordinates_[2], coordinates_[3], NumberPair::Names::kXy);
    for (const Cell cell : cells_) {
      if (role_ == FieldRole::kStart) builder_.StateStart(cell, key_);
      if (role_ == FieldRole::kGoal) builder_.StateGoal(cell, key_);
      if (role_ == FieldRole::kLever) builder_.StateLever(cell, key_);
    }
  }

  const Cells& cells() const { return cells_; }
  // A field such as `source` that holds one number or nothing.
  const Field* vague() const { return vague_; }

 private:
  struct Coordinate {
    const Field* field = nullptr;
    int64_t number = 0;
  };

  void ReadPairs(const Field& field) {
    // Under a name such as `target`, a long list is a path.
    const size_t most =
        field.name.fit == Fit::kPossible && !field.key.ends_with('s') ? 1 : SIZE_MAX;
    const NumberPairs pairs = PairsIn(field.text, most);
    if (!pairs.empty()) return Take(field, pairs);
    Pass(field, ResemblesCell(field.text), "[row, col]");
  }

  void Join(const Coordinate& first, const Coordinate& second, NumberPair::Names names) {
    if (first.field != nullptr && second.field != nullptr) {
      const NumberPair pair = {first.number, second.number, names};
      Take(*first.field, {&pair, 1});
    } else if (const Field* const lone = first.field != nullptr ? first.field : second.field) {
      Doubt(lone->name.fit == Fit::kSure || role_ == FieldRole::kLever,
            Cat(Quoted(lone->key), " needs a whole number for the ",
                lone == first.field ? "column" : "row", " beside it"));
    }
  }

  void Take(const Field& field, std::span<const NumberPair> pairs) {
    const Settings& settings = builder_.settings();
    const auto cell_of = [&](const NumberPair& pair) { return CellOfPair(pair, settings); };
    if (pairs[0].names == NumberPair::Names::kXy && !settings.cells) {
      Doubt(true, Cat("in ", Quoted(field.key), ", x may be a row or a column; say --cells xy0 if ",
                      "it is the column, or rc0 if it is the row"));
    } else if (cells_.empty()) {
      for (const NumberPair& pair : pairs) cells_.push_back(cell_of(pair));
      key_ = field.key;
    } else if (!std::ranges::equal(cells_, pairs, {}, {}, cell_of)) {
      Disagree(key_, field.key);
    }
  }

  void Disagree(std::string_view key, std::string_view other) {
    Doubt(true, Cat(Quoted(key), " and ", Quoted(other), " give different cells"));
  }

  // For a field whose value is no cell.
  void Pass(const Field& field, bool seems_meant, std::string_view expected) {
    const bool is_blank = IsMissing(field.text) || field.text == "[]";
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
    const Settings& settings = builder_.settings();
    const bool is_overridden =
        (role_ == FieldRole::kStart && settings.from) || (role_ == FieldRole::kGoal && settings.to);
    is_fault && !is_overridden ? builder_.Fail(cause) : builder_.RuleOutCorners(cause);
  }

  FieldRole role_;
  RecordBuilder& builder_;
  std::array<Coordinate, 4> coordinates_;  // Row, column, x and y.
  Cells cells_;
  std::string_view key_;
  const Field* vague_ = nullptr;
};

// The first and the last cell of a field that is a list of cells. Where each has brackets of its
// own, those between them are not read.
std::optional<std::pair<Cell, Cell>> EndsOfPath(const Field& field, const Settings& settings) {
  const std::string_view text = field.text;
  const size_t first_end = std::ranges::find_if(text, IsCloser) - text.begin();
  const size_t last = text.rend() - std::find_if(text.rbegin(), text.rend(), IsOpener);
  NumberPairs path = last > first_end ? PairsIn(text.substr(0, first_end)) : NumberPairs();
  if (const NumberPairs end = path.size() == 1 ? PairsIn(text.substr(last)) : path;
      end.size() == 1) {
    path.push_back(end[0]);
  } else {
    path = PairsIn(text);
  }
  if (path.size() < 2) return std::nullopt;
  return std::pair(CellOfPair(path.front(), settings), CellOfPair(path.back(), settings));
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

// One or two pairs of whole numbers, other than the grid's size; also within objects.
bool HoldsPair(std::string_view text, const Grid& grid, int depth = 0) {
  constexpr int kDeepest = 3;
  const auto [least, most] = std::minmax(grid.rows, grid.cols);
  for (const NumberPair& pair : text.size() <= kLongestPair ? PairsIn(text, 2) : NumberPairs()) {
    const auto [low, high] = std::minmax(pair.first, pair.second);
    // Without brackets, it may be a number such as 0,25 or 1 024.
    const bool may_be_cell = IsOpener(text[0]) || (low >= 0 && low <= least && high <= most);
    if (may_be_cell && (low != least || high != most)) return true;
  }
  Window value(text);
  if (depth == kDeepest || OpeningAt(value, 0).core != Opening::Core::kObject) return false;
  for (Items items(value, 0); items.Next() && items.IsWhole();) {
    const std::string_view key = items.key();
    const bool is_axis =
        !key.empty() && LookUpField(key.substr(1, key.size() - 2)).axis != Axis::kPair;
    if ((is_axis && CoordinateIn(items.value())) || HoldsPair(items.value(), grid, depth + 1))
      return true;
  }
  return false;
}

// Such as [2, 2, 0, 1], where each number fits the grid.
bool HoldsBothEnds(std::string_view text, const Grid& grid) {
  if (text.size() > kLongestPair || !IsOpener(text.empty() ? 0 : text[0])) return false;
  Window list(text);
  int count = 0;
  for (Items items(list, 0); items.Next() && items.IsWhole(); ++count) {
    const int64_t number = CoordinateIn(items.value()).value_or(-1);
    if (number < 0 || number > std::max(grid.rows, grid.cols)) return false;
  }
  return count == 4;
}

// Such as start_0 or goal[1].
bool NamesPartOfEnd(std::string_view key) {
  const std::string_view stem = key.substr(0, key.find_last_not_of("0123456789[]") + 1);
  return stem.size() < key.size() && GivesAnEnd(LookUpField(stem).role);
}

// Such as x1 and y1, sr and sc, or agent_row and agent_col.
bool NameTwoAxes(std::string_view first, std::string_view second) {
  if (const size_t at = second.find("olumn");
      at != second.npos && second.size() == first.size() + 3) {
    return NameTwoAxes(first, Cat(second.substr(0, at + 2), second.substr(at + 5)));
  }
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
    if (field.name.role != FieldRole::kOther && field.name.role != FieldRole::kQuery) continue;
    const bool is_number = CoordinateIn(field.text).has_value();
    if (is_number ? NamesPartOfEnd(field.key)
                  : HoldsPair(field.text, grid) || HoldsBothEnds(field.text, grid)) {
      return Cat(field.key.empty() ? Brief(field.text) : Quoted(field.key), " may give an end");
    }
    if (numbers.size() == kMostNumbers || !is_number) continue;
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
    EndReader start(FieldRole::kStart, builder);
    EndReader goal(FieldRole::kGoal, builder);
    EndReader levers(FieldRole::kLever, builder);
    for (const Field& field : fields) {
      const FieldRole role = field.name.role;
      if (GivesAnEnd(role))
        (role == FieldRole::kStart ? start : role == FieldRole::kGoal ? goal : levers).Add(field);
    }
    for (EndReader* const reader : {&start, &goal, &levers}) reader->Finish();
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
