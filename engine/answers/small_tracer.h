// The first shortest path on a grid of up to 32 x 32 cells, with four moves.
//
// The whole grid is eight 128-bit vectors. A search from the goal saves every level, and a walk
// from the start then steps to a cell of the level before, each time in the most preferred
// direction. Level d holds all the cells that d steps can end on, so it needs no set of seen cells.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

class SmallTracer {
 public:
  static constexpr int kSide = 32;

  explicit SmallTracer(const Order& order);

  static bool Accepts(const Grid& grid) { return grid.rows <= kSide && grid.cols <= kSide; }

  // Appends the steps between two open cells; false if there is no way.
  bool Trace(const Grid& grid, Cell from, Cell to, std::vector<Step>& steps);

 private:
  // Row r is lane r / 8 of vector 1 + r % 8, so the rows above and below a vector's are the vectors
  // beside it. Vectors 0 and 9 are vectors 8 and 1 moved by one lane.
  struct alignas(16) Level {
    std::array<uint32_t, 40> rows;
  };
  struct Choice {
    int8_t rows = 0;
    int8_t cols = 0;
    Step step = Step::kDown;
    int8_t padding = 0;
  };

  int64_t Search(const Grid& grid, Cell from, Cell to);

  std::array<Choice, 16> choices_;  // By the set of directions that lead on.
  std::vector<Level> levels_;
};

}  // namespace bitmaze
