// What the walls of a raster show: its frame, the gaps in that, and how large its cells are drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/grid.h"

namespace bitmaze {

// A rectangle of cells.
struct Box {
  static constexpr Box Around(const Grid& grid) { return {{0, 0}, grid.rows, grid.cols}; }

  constexpr Cell last() const { return {first.row + rows - 1, first.col + cols - 1}; }
  constexpr bool Contains(Cell cell) const {
    return cell.row >= first.row && cell.row <= last().row && cell.col >= first.col &&
           cell.col <= last().col;
  }
  friend constexpr bool operator==(Box, Box) = default;

  Cell first;
  int64_t rows = 0;
  int64_t cols = 0;
};

// The smallest box that holds every wall; the whole grid if it has none.
Box WallBox(const Grid& grid);

// The open cells on the border of a box, in reading order; no more than `most`.
std::vector<Cell> OpenBorderCells(const Grid& grid, Box box, size_t most);

// Whether the border of the box is a wall with a few gaps, none at its first or last corner.
bool IsFrame(const Grid& grid, Box box);

// The largest numbers of rows and of columns that the box can be cut into equal blocks by, so that
// each block is all wall or all open.
int64_t BlockHeight(const Grid& grid, Box box);
int64_t BlockWidth(const Grid& grid, Box box);

// How often wall and floor meet within the rows of the box. A repeated row counts once.
int64_t CountEdges(const Grid& grid, Box box);

// Whether a route of wall cells joins two wall cells.
bool AreJoinedByWalls(const Grid& grid, Cell from, Cell to, bool diagonally);

// The rows and columns of rooms, where walls and rooms alternate, with an outer wall or without.
std::optional<Cell> CountRooms(const Grid& grid);

}  // namespace bitmaze
