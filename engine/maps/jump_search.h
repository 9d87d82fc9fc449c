#pragma once

#include <cstdint>
#include <vector>

#include "engine/maps/corner_map.h"
#include "engine/maps/metric.h"

namespace bitmaze {

// Jump point search for octile costs, in kWideOctile. It holds scratch memory.
class JumpSearch {
 public:
  // The cost between two open cells, or `far`. With `settle_ties`, CostAt is afterwards exact for
  // every corner on any cheapest route; it is never too low.
  uint64_t Run(const CornerMap& map, Cell source, Cell target, bool settle_ties);

  // From the source of the last run.
  uint64_t CostAt(int64_t corner) const { return costs_[corner]; }

 private:
  struct Arrival {
    uint64_t estimate;  // Of the whole route.
    uint64_t cost;
    uint32_t row;
    uint32_t col;
    int8_t down;  // The last step.
    int8_t right;
  };

  void Expand(const Arrival& arrival);
  template <int kDown, int kRight>
  void GoOnStraight(Cell from, uint64_t cost);
  template <int kDown, int kRight>
  void GoOnDiagonally(Cell from, uint64_t cost);
  template <int kDown, int kRight>
  void JumpStraight(Cell from, uint64_t cost);
  template <int kDown, int kRight>
  void JumpDiagonally(Cell from, uint64_t cost);
  void Arrive(Cell corner, uint64_t cost, int8_t down, int8_t right);

  const CornerMap* map_ = nullptr;
  Cell target_;
  uint64_t best_ = 0;
  std::vector<uint64_t> costs_;  // By corner; `far` except at `touched_`.
  std::vector<int64_t> touched_;
  std::vector<Arrival> heap_;
};

}  // namespace bitmaze
