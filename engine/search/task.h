#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "engine/grid.h"
#include "engine/result.h"

namespace bitmaze {

// A four-neighbour search from start to goal, through the lever if there is one.
// All of these cells are open, and they may be equal.
struct Task {
  Grid grid;
  Cell start = {};
  Cell goal = {};
  Cell lever = kNoCell;

  bool has_lever() const { return lever.row >= 0; }
};

inline int64_t Manhattan(Cell one, Cell other) {
  return std::abs(one.row - other.row) + std::abs(one.col - other.col);
}

inline constexpr int64_t kNoRoute = -1;
inline constexpr int64_t kOutOfMemory = -2;
// Never leaves the engine: the budget or the time ran out, or the maze does not suit the kernel.
inline constexpr int64_t kGaveUp = -3;

struct Outcome {
  int64_t length = kNoRoute;     // Raster steps, or one of the values above.
  std::string_view kernel = {};  // The one that gave the length.
  int64_t time_ns = 0;           // Tasks solved together share their time.
};

}  // namespace bitmaze
