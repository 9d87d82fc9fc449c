// The first shortest path on a grid of moderate size, with four moves.
//
// A branchless queue runs from the goal over a byte for each cell, and leaves there the distance
// mod 3, which is enough for the walk from the start to find a nearer neighbour.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/grid.h"
#include "engine/query.h"
#include "engine/search/scratch.h"

namespace bitmaze {

class ByteTracer {
 public:
  // It takes five bytes a cell; on larger grids the bit planes, at about one, are the better trade.
  static bool Accepts(const Grid& grid) { return (grid.rows + 2) * (grid.cols + 1) <= 1 << 24; }

  // Appends the steps between two open cells; false if there is no way.
  bool Trace(const Grid& grid, Cell from, Cell to, const Order& order, std::vector<Step>& steps);

 private:
  uint8_t* Unpack(const Grid& grid);
  int64_t Search(const Grid& grid, uint8_t* cells, int64_t start, int64_t goal);

  Scratch<uint8_t> cells_;
  Scratch<uint32_t> queue_;
};

}  // namespace bitmaze
