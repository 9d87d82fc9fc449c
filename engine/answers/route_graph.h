#pragma once

#include <cstdint>
#include <vector>

#include "engine/rules/rulebook.h"

namespace bitmaze {

// What is left of a maze for counting the simple paths between two ends: the cells that lie on one,
// with each corridor drawn together into one edge. Two junctions may share several edges.
struct RouteGraph {
  static constexpr int32_t kStart = 0;
  static constexpr int32_t kEnd = 1;  // All the goals as one.

  struct Junction {
    Cell cell;
    std::vector<int32_t> neighbours = {};  // One for each edge.
  };

  std::vector<Junction> junctions;
};

// From `start`, which is open and no goal, to the goals of `rules`. Throws LimitReached.
RouteGraph BuildRouteGraph(const Rulebook& rules, Cell start);

}  // namespace bitmaze
