// What the keys of a record, and the headings of a table, stand for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace bitmaze {

enum class FieldRole : uint8_t {
  kOther,
  kMaze,
  kId,
  kAnswer,
  kRows,  // These two give the shape of a flattened grid.
  kCols,
  kStart,
  kGoal,
  kStartRow,
  kStartCol,
  kGoalRow,
  kGoalCol,
  kEndAsXy,  // start_x: datasets disagree on whether x is the row.
};
inline constexpr size_t kFieldRoles = static_cast<size_t>(FieldRole::kEndAsXy) + 1;

constexpr bool IsSide(FieldRole role) {
  return role == FieldRole::kRows || role == FieldRole::kCols;
}
constexpr bool GivesAnEnd(FieldRole role) { return role >= FieldRole::kStart; }
constexpr bool IsCoordinate(FieldRole role) { return role >= FieldRole::kStartRow; }

struct FieldName {
  FieldRole role = FieldRole::kOther;
  bool only_if_cell = false;  // The name has other uses, so any other value is passed over.
};

// Letter case, spaces, _ and - do not count. `maze_name`, unless it is empty, takes the place of
// the usual names for the maze.
FieldName LookUpField(std::string_view name, std::string_view maze_name);

// Why a field with the role kEndAsXy is refused.
std::string XyCause(std::string_view name);

}  // namespace bitmaze
