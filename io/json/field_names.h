// What the keys of a record, and the headings of a table, stand for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/strings/match.h"
#include "engine/cat.h"

namespace bitmaze {

enum class FieldRole : uint8_t {
  kOther,
  kMaze,
  kId,
  kAnswer,
  kStart,
  kGoal,
  kStartRow,
  kStartCol,
  kGoalRow,
  kGoalCol,
};
inline constexpr size_t kFieldRoles = static_cast<size_t>(FieldRole::kGoalCol) + 1;

constexpr bool IsCoordinate(FieldRole role) { return role >= FieldRole::kStartRow; }
constexpr bool GivesAnEnd(FieldRole role) { return role >= FieldRole::kStart; }

struct FieldName {
  std::string_view name;
  FieldRole role = FieldRole::kOther;
  bool only_if_cell = false;  // The name has other uses, so any other value is passed over.
};

inline constexpr FieldName kFieldNames[] = {
    {"maze", FieldRole::kMaze},
    {"grid", FieldRole::kMaze},
    {"maps", FieldRole::kMaze},
    {"matrix", FieldRole::kMaze},
    {"id", FieldRole::kId},
    {"answer", FieldRole::kAnswer},
    {"start", FieldRole::kStart},
    {"goal", FieldRole::kGoal},
    {"start_pos", FieldRole::kStart},
    {"goal_pos", FieldRole::kGoal},
    {"end_pos", FieldRole::kGoal},
    {"start_row", FieldRole::kStartRow},
    {"start_col", FieldRole::kStartCol},
    {"goal_row", FieldRole::kGoalRow},
    {"goal_col", FieldRole::kGoalCol},
    {"end_row", FieldRole::kGoalRow},
    {"end_col", FieldRole::kGoalCol},
    {"source", FieldRole::kStart, true},
    {"end", FieldRole::kGoal, true},
    {"target", FieldRole::kGoal, true},
    {"destination", FieldRole::kGoal, true},
};

// `maze_name`, unless it is empty, takes the place of the usual names for the maze.
inline FieldName LookUpField(std::string_view name, std::string_view maze_name) {
  if (!maze_name.empty() && name == maze_name) return {name, FieldRole::kMaze};
  for (const FieldName& known : kFieldNames) {
    if (known.name.size() == name.size() &&
        absl::EqualsIgnoreCase(ToAbsl(known.name), ToAbsl(name)) &&
        (known.role != FieldRole::kMaze || maze_name.empty())) {
      return known;
    }
  }
  return {name};
}

}  // namespace bitmaze
