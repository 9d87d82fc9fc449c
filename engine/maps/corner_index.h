// Shortest routes between corners, factorised as a sparse solver factorises a matrix: a contraction
// hierarchy with no witness searches, stored in dense blocks.
//
// Corners are ranked by an Elimination. Each keeps the cost to its later neighbours over routes
// that pass only earlier corners. Every shortest route then climbs from both of its ends to its
// latest corner, and a climb meets only the ancestors of where it began, so a query needs no queue.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "engine/maps/corner_map.h"
#include "engine/maps/metric.h"
#include "engine/maps/min_plus.h"

namespace bitmaze {

struct CornerIndex {
  // A group of corners with consecutive ranks, the pivots, and the later corners that border it.
  struct Front {
    int32_t parent;  // -1 at a root.
    int32_t first_pivot;
    int32_t pivots;
    int32_t size;  // Pivots and border.
    int32_t first_border;
    int32_t first_weight;
  };

  struct Seat {
    int32_t rank;
    int32_t front;
  };

  template <class Weight>
  struct Weights {
    MinPlus<Weight> math;
    std::vector<Weight> rows;  // As min_plus.h says.
  };

  // The most links that the index of a map may have.
  static int64_t MostLinks(const CornerMap& map);

  struct Budget {
    int64_t links = INT32_MAX;
    double work = HUGE_VAL;  // As in Elimination.
  };

  // Null if it would pass the budget. If only the work stands in its way, that is raised to what is
  // needed. `map` was made for these moves, and must outlive the index.
  static std::unique_ptr<CornerIndex> Build(const CornerMap& map, Moves moves, Budget& budget);

  const CornerMap* map = nullptr;
  bool diagonals = false;
  Metric metric;
  std::vector<Seat> seats;       // By corner.
  std::vector<Front> fronts;     // In postorder.
  std::vector<int32_t> borders;  // Ranks, ascending within a front.
  int32_t largest_front = 0;
  int64_t typical_climb = 0;  // Weights read on the way from a corner to its root, on average.
  std::variant<Weights<uint32_t>, Weights<uint64_t>> weights;  // Narrow if every route fits.
};

}  // namespace bitmaze
