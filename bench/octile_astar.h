// The baseline for octile searches: A* as a careful author would write it. It has flat arrays,
// a table of each cell's legal moves, integer costs, the octile heuristic, a
// binary heap whose ties go to the deeper entry, and stamps in place of clearing between queries.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "engine/grid.h"
#include "engine/maps/metric.h"
#include "engine/query.h"

namespace bitmaze {

// For maps on which costs fit kNarrowOctile.
class OctileAstar {
 public:
  explicit OctileAstar(const Grid& grid)
      : shift_(static_cast<int>(std::bit_width(static_cast<uint64_t>(grid.cols - 1)))),
        width_(static_cast<int32_t>(grid.cols)),
        moves_(grid.cells()),
        nodes_(grid.cells()) {
    const auto is_open = [&](Cell cell) { return grid.Contains(cell) && grid.IsOpen(cell); };
    for (int64_t row = 0; row < grid.rows; ++row) {
      for (int64_t col = 0; col < grid.cols; ++col) {
        if (!is_open({row, col})) continue;
        for (int step = 0; step < 8; ++step) {
          const Cell to = After({row, col}, static_cast<Step>(step));
          const bool legal = is_open(to) && is_open({row, to.col}) && is_open({to.row, col});
          moves_[row * width_ + col] |= (legal ? 1 : 0) << step;
        }
      }
    }
  }

  // In kNarrowOctile, with `far` for no route.
  uint64_t CostBetween(Cell start, Cell goal) {
    ++stamp_;
    heap_.clear();
    Reach(start, 0, goal);
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), kComesLater);
      const Entry entry = heap_.back();
      heap_.pop_back();
      const Cell cell = {entry.place >> shift_, entry.place & ((1U << shift_) - 1)};
      const uint32_t cost = ~static_cast<uint32_t>(entry.key);
      const int64_t place = cell.row * width_ + cell.col;
      if (cost != nodes_[place].cost) continue;
      if (cell == goal) return cost;
      for (uint32_t steps = moves_[place]; steps != 0; steps &= steps - 1) {
        const int step = std::countr_zero(steps);
        const uint64_t weight = step < 4 ? kNarrowOctile.straight : kNarrowOctile.diagonal;
        Reach(After(cell, static_cast<Step>(step)), static_cast<uint32_t>(cost + weight), goal);
      }
    }
    return kNarrowOctile.far;
  }

 private:
  struct Node {
    uint32_t stamp = 0;
    uint32_t cost = 0;
  };
  struct Entry {
    uint64_t key;    // The estimate, above the complement of the cost.
    uint32_t place;  // The row, above the column.
  };
  static constexpr auto kComesLater = [](const Entry& a, const Entry& b) { return a.key > b.key; };

  void Reach(Cell cell, uint32_t cost, Cell goal) {
    Node& node = nodes_[cell.row * width_ + cell.col];
    if (node.stamp == stamp_ && node.cost <= cost) return;
    node = {stamp_, cost};
    heap_.push_back({(cost + kNarrowOctile.Between(cell, goal)) << 32 | ~cost,
                     static_cast<uint32_t>(cell.row << shift_ | cell.col)});
    std::push_heap(heap_.begin(), heap_.end(), kComesLater);
  }

  int shift_;
  int32_t width_;
  std::vector<uint8_t> moves_;
  std::vector<Node> nodes_;
  std::vector<Entry> heap_;
  uint32_t stamp_ = 0;
};

}  // namespace bitmaze
