#pragma once

#include <cstdint>
#include <vector>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

inline constexpr int kSmallSide = 32;

constexpr bool IsSmall(const Grid& grid) {
  return grid.rows <= kSmallSide && grid.cols <= kSmallSide;
}

// Appends the first shortest path between two open cells of a small grid, with four moves. False
// if there is none.
bool TraceSmall(const Grid& grid, Cell from, Cell to, const Order& order, std::vector<Step>& steps);

}  // namespace bitmaze
