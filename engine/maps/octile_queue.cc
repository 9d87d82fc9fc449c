#include "engine/maps/octile_queue.h"

#include "engine/maps/metric.h"

namespace bitmaze {

void OctileQueue::Run(const Grid& grid, std::span<const Cell> sources, Cell target) {
  cols_ = grid.cols;
  costs_.assign(grid.cells(), kWideOctile.far);
  auto& [straight, diagonal] = queues_;
  straight.clear();
  diagonal.clear();
  const auto is_open = [&](Cell cell) { return grid.Contains(cell) && grid.IsOpen(cell); };
  const auto reach = [&](Cell cell, uint64_t cost, std::deque<Entry>& queue) {
    if (!is_open(cell) || kWideOctile.Checked(cost) >= CostAt(cell)) return;
    costs_[cell.row * cols_ + cell.col] = cost;
    queue.push_back({cell, cost});
  };

  for (const Cell source : sources) reach(source, 0, straight);
  while (!straight.empty() || !diagonal.empty()) {
    const bool diagonal_is_next =
        straight.empty() || (!diagonal.empty() && diagonal.front().cost < straight.front().cost);
    std::deque<Entry>& queue = diagonal_is_next ? diagonal : straight;
    const auto [cell, cost] = queue.front();
    queue.pop_front();
    if (cost != CostAt(cell)) continue;
    if (cell == target) return;
    for (const Step step : kDefaultOrder) {
      reach(After(cell, step), cost + kWideOctile.straight, straight);
    }
    for (const Step step : {Step::kDownLeft, Step::kDownRight, Step::kUpLeft, Step::kUpRight}) {
      const Cell next = After(cell, step);
      if (is_open({cell.row, next.col}) && is_open({next.row, cell.col})) {
        reach(next, cost + kWideOctile.diagonal, diagonal);
      }
    }
  }
}

}  // namespace bitmaze
