#include "io/formats/text/spaces.h"

#include <algorithm>
#include <vector>

#include "engine/cat.h"
#include "io/read/geometry.h"

namespace bitmaze {
namespace {

// Whether the cell was written as a space.
bool IsBlankCell(const Grid& grid, const std::vector<Cell>& marks, Cell cell) {
  return grid.IsOpen(cell) && std::ranges::count(marks, cell) == 0;
}

// Blank columns on the left of what looks like an outer wall would be a way round that wall. Text
// that was copied may have lost the indent of its first line.
bool HasIndent(const Grid& grid, const std::vector<Cell>& marks) {
  const auto blanks_under_top = [&](int64_t col) {
    int64_t blanks = 0;
    for (int64_t row = 1; row < grid.rows; ++row) blanks += IsBlankCell(grid, marks, {row, col});
    return blanks;
  };
  int64_t indent = 0;
  while (indent < grid.cols && blanks_under_top(indent) == grid.rows - 1) ++indent;
  if (indent == 0 || indent + 2 >= grid.cols || grid.rows < 3) return false;
  const auto is_top_blank = [&](int64_t first) {
    for (int64_t col = first; col < first + indent; ++col) {
      if (!IsBlankCell(grid, marks, {0, col})) return false;
    }
    return true;
  };
  const int64_t gaps = blanks_under_top(indent);
  if (!is_top_blank(0))
    return gaps == 0 && !grid.IsOpen({0, 0}) && is_top_blank(grid.cols - indent);
  int64_t openings = 0;
  for (int64_t row = 0; row < grid.rows; ++row) {
    openings += grid.IsOpen({row, indent}) && (row == 0 || !grid.IsOpen({row - 1, indent}));
  }
  return openings > 1 && (gaps == 0 || (indent > 1 && 3 * gaps < grid.rows));
}

// As print(*row) writes it: every other column is blank, and so no wall would hold.
bool HasSpacedCells(const Grid& grid, const std::vector<Cell>& marks) {
  constexpr int64_t kLeastWalls = 5;
  int64_t walls = 0;
  bool has_upright_wall = false;
  for (Cell cell; cell.row < grid.rows; ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols; ++cell.col) {
      if (cell.col % 2 == 1 && !IsBlankCell(grid, marks, cell)) return false;
      if (grid.IsOpen(cell)) continue;
      ++walls;
      has_upright_wall |= cell.row > 0 && !grid.IsOpen({cell.row - 1, cell.col});
    }
  }
  return grid.rows > 2 && grid.cols > 4 && walls >= kLeastWalls && has_upright_wall;
}

}  // namespace

std::string DoubtAboutSpaces(const RecordBuilder& builder) {
  const Grid& grid = builder.grid();
  const std::vector<Cell> marks = builder.MarkedCells();
  constexpr std::string_view kCure =
      "; take them out, or say --wall and --open ' ' if they are floor";
  if (HasSpacedCells(grid, marks)) return Cat("the spaces may only separate the cells", kCure);
  // Outside a whole frame, an indent is plainly one.
  if (!HasIndent(grid, marks) || IsFrame(grid, WallBox(grid))) return "";
  return Cat("the spaces on the left may be an indent", kCure);
}

}  // namespace bitmaze
