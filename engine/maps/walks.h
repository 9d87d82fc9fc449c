// Paths from costs. A walk asks only whether a corner lies on a shortest route, so it takes the
// same path whichever search tells it.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/maps/corner_map.h"
#include "engine/maps/metric.h"

namespace bitmaze {

// Two connected cells, and the cost between them.
struct Walk {
  const CornerMap& map;
  const Metric& metric;
  Cell start;
  Cell goal;
  uint64_t cost;
  // From a corner to the goal: exact on every shortest route, and never too low.
  absl::FunctionRef<uint64_t(Cell)> cost_from;
};

// Appends a cheapest octile path. It goes from corner to corner, diagonal steps first.
void WalkByCorners(const Walk& walk, std::vector<Step>& steps);

// Appends the first shortest path in `order`, under four moves or, with `diagonals`, eight.
void WalkInOrder(const Walk& walk, const Order& order, bool diagonals, std::vector<Step>& steps);

}  // namespace bitmaze
