// Dijkstra's search, cell by cell: the judge of the other octile searches. With only two step
// costs, one first-in first-out queue for each stays sorted, so there is no heap.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "engine/grid.h"
#include "engine/result.h"

namespace bitmaze {

class OctileQueue {
 public:
  // Sources on walls are passed over. Stops at `target`, if there is one.
  void Run(const Grid& grid, std::span<const Cell> sources, Cell target = kNoCell);

  // From the nearest source, in kWideOctile. Never too low, and exact up to the target's cost.
  uint64_t CostAt(Cell cell) const { return costs_[cell.row * cols_ + cell.col]; }

 private:
  struct Entry {
    Cell cell;
    uint64_t cost;
  };

  int64_t cols_ = 0;
  std::vector<uint64_t> costs_;
  std::array<std::deque<Entry>, 2> queues_;  // Reached by a straight step, and by a diagonal one.
};

}  // namespace bitmaze
