#include "io/formats/json/field_names.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

bool IsAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// `rest` is what follows "start" or "goal".
FieldRole RoleOfEnd(std::string_view rest, bool is_start) {
  using enum FieldRole;
  if (IsAmong(rest, {"", "pos", "position", "cell"})) return is_start ? kStart : kGoal;
  if (rest == "row") return is_start ? kStartRow : kGoalRow;
  if (IsAmong(rest, {"col", "column"})) return is_start ? kStartCol : kGoalCol;
  return rest == "x" ? kEndAsXy : kOther;
}

FieldName LookUpWord(std::string_view word) {
  using enum FieldRole;
  if (IsAmong(word, {"maze", "grid", "maps", "matrix"})) return {kMaze};
  if (word == "id") return {kId};
  if (word == "answer") return {kAnswer};
  if (IsAmong(word, {"rows", "height"})) return {kRows};
  if (IsAmong(word, {"cols", "columns", "width"})) return {kCols};
  if (IsAmong(word, {"source", "src", "entrance"})) return {kStart, true};
  if (IsAmong(word, {"end", "target", "destination", "dest", "dst", "exit"})) return {kGoal, true};
  for (const std::string_view stem : {"start", "goal", "end", "target"}) {
    if (word.starts_with(stem)) return {RoleOfEnd(word.substr(stem.size()), stem == "start")};
  }
  return {};
}

}  // namespace

FieldName LookUpField(std::string_view name, std::string_view maze_name) {
  if (!maze_name.empty() && name == maze_name) return {FieldRole::kMaze};
  std::array<char, 16> word = {};
  if (name.size() > word.size()) return {};
  size_t size = 0;
  for (const char c : name) {
    if (c != ' ' && c != '_' && c != '-')
      word[size++] = absl::ascii_tolower(static_cast<uint8_t>(c));
  }
  const FieldName known = LookUpWord({word.data(), size});
  return known.role == FieldRole::kMaze && !maze_name.empty() ? FieldName() : known;
}

std::string XyCause(std::string_view name) {
  return Cat("\"", name,
             "\" may be a row or a column; rename the ends to start_row, start_col, "
             "goal_row and goal_col, or give --from and --to");
}

}  // namespace bitmaze
