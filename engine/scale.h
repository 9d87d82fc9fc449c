// The engine works on the raster; users speak of cells. The two differ where walls lie between
// cells (scale 2): cell (r, c) is then pixel (2r+1, 2c+1), and one move is two pixel steps.
#pragma once

#include <cstdint>

#include "engine/grid.h"

namespace bitmaze {

constexpr int64_t UserRows(const Grid& grid) { return grid.scale == 1 ? grid.rows : grid.rows / 2; }
constexpr int64_t UserCols(const Grid& grid) { return grid.scale == 1 ? grid.cols : grid.cols / 2; }

constexpr bool ContainsUserCell(const Grid& grid, Cell cell) {
  return cell.row >= 0 && cell.row < UserRows(grid) && cell.col >= 0 && cell.col < UserCols(grid);
}

// The cell must satisfy ContainsUserCell.
constexpr Cell ToRaster(const Grid& grid, Cell cell) {
  return grid.scale == 1 ? cell : Cell{2 * cell.row + 1, 2 * cell.col + 1};
}

constexpr Cell ToUser(const Grid& grid, Cell pixel) {
  return grid.scale == 1 ? pixel : Cell{pixel.row / 2, pixel.col / 2};
}

constexpr int64_t UserMoves(const Grid& grid, int64_t steps) {
  return grid.scale == 1 ? steps : steps / 2;
}

}  // namespace bitmaze
