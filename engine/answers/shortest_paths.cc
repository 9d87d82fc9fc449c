#include "engine/answers/shortest_paths.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "engine/rules/state_limit.h"

namespace bitmaze {

void ShortestPaths::AddEdge(size_t from, size_t to, Step step) {
  if (from == first_edge_.size()) {
    first_edge_.push_back(static_cast<uint32_t>(edges_.size()));
  } else {
    edges_.back().last = false;
  }
  edges_.push_back({static_cast<uint32_t>(to), step});
}

void ShortestPaths::Clear() {
  starts_.clear();
  edges_.clear();
  first_edge_.clear();
  nodes_ = 1;
}

void ShortestPaths::SetLength(int64_t length) {
  taken_.resize(length + 1);
  steps_.resize(taken_.size());
  begun_ = false;
}

bool ShortestPaths::Build(const Record& record, const Order& order, KernelRunner& runner) {
  const Query& query = record.query;
  const Lattice lattice = FindLattice(record.grid);
  const Task task = {record.grid, query.starts[0], query.goals[0],
                     query.levers.empty() ? kNoCell : query.levers[0]};
  Clear();
  starts_.push_back(task.start);
  AddEdge(0, nodes_++, Step::kDown);
  const int64_t length = SumOfLegs(task, [&](Cell from, Cell to) {
    Leg leg = {record.grid, to, from, lattice, field_.Reserve(record.grid.cells())};
    Leg* const asked = &leg;
    Arena arena;
    runner.Answer({kFieldJob, query.rules.moves}, {&asked, 1}, arena);
    if (!leg.limit.empty()) throw LimitReached(std::string(leg.limit));
    if (leg.length > 0) AddLeg(leg, query.rules.moves, order);
    return leg.length;
  });
  if (length >= 0) SetLength(length);
  return length >= 0;
}

// Goes down the field from the leg's target, which is the last node so far. A cell that gets a node
// keeps its number in the field, below kNoDistance.
void ShortestPaths::AddLeg(const Leg& leg, Moves moves, const Order& order) {
  const Grid grid = leg.grid;
  const std::array<Step, 8> steps = {order[0],      order[1],        order[2],
                                     order[3],      Step::kDownLeft, Step::kDownRight,
                                     Step::kUpLeft, Step::kUpRight};
  const size_t first_node = nodes_ - 1;
  cells_.assign(1, leg.target);
  size_t node = 0;
  for (int64_t left = leg.length - 1; left >= 0; --left) {
    for (const auto level_end = std::ssize(cells_); std::cmp_less(node, level_end); ++node) {
      const Cell from = cells_[node];
      for (const Step step : std::span(steps).first(StepCount(moves))) {
        const Cell to = After(from, step);
        if (!grid.Contains(to)) continue;
        int32_t& value = leg.field[to.row * grid.cols + to.col];
        if (value != left && kNoDistance - value < level_end) continue;
        if (moves == Moves::kEightStrict &&
            !(grid.IsOpen({from.row, to.col}) && grid.IsOpen({to.row, from.col})))
          continue;
        if (value == left) {
          value = static_cast<int32_t>(kNoDistance - std::ssize(cells_));
          cells_.push_back(to);
        }
        AddEdge(first_node + node, first_node + (kNoDistance - value), step);
      }
    }
  }
  nodes_ = first_node + cells_.size();
}

void ShortestPaths::Build(Guide& guide) {
  Clear();
  sweep_.Begin(guide);
  for (const State& state : sweep_.level()) {
    starts_.push_back(state.cell);
    AddEdge(0, nodes_++, Step::kDown);
  }
  for (size_t level_first = 1; sweep_.Advance();) {
    // What one lever needs grows only with the maze, and is not counted.
    CheckStates(static_cast<int64_t>(nodes_) - 2 * guide.rules().grid().cells(), guide.limits(),
                "following every shortest route");
    if (edges_.size() + sweep_.links().size() >= UINT32_MAX) {
      throw LimitReached("the shortest paths take more than 2^32 different steps");
    }
    for (const LevelSweep::Link& link : sweep_.links()) {
      AddEdge(level_first + link.from, nodes_ + link.to, link.step);
    }
    level_first = nodes_;
    nodes_ += sweep_.level().size();
  }
  SetLength(guide.length());
}

void ShortestPaths::Descend(size_t depth, uint32_t edge) {
  const Edge* const edges = edges_.data();
  const size_t last = taken_.size() - 1;
  while (true) {
    taken_[depth] = edge;
    steps_[depth] = edges[edge].step;
    if (depth++ == last) return;
    edge = first_edge_[edges[edge].to];
  }
}

bool ShortestPaths::Next() {
  if (!begun_) {
    begun_ = true;
    Descend(0, 0);
    return true;
  }
  for (size_t depth = taken_.size(); depth-- > 0;) {
    if (edges_[taken_[depth]].last) continue;
    Descend(depth, taken_[depth] + 1);
    return true;
  }
  return false;
}

void ShortestPaths::CountWays(const Limits& limits) {
  ways_.Reset(nodes_);
  for (size_t node = first_edge_.size(); node < nodes_; ++node) ways_.SetOne(node);
  for (size_t node = first_edge_.size(); node-- > 0;) {
    uint32_t edge = first_edge_[node];
    do {
      ways_.Add(node, ways_, edges_[edge].to);
    } while (!edges_[edge++].last);
    CheckStates(static_cast<int64_t>(nodes_ * (ways_.width() - 1)), limits, "drawing paths");
  }
}

// Draws a rank below the total, and follows the path that has that place in the order.
void ShortestPaths::Draw(std::mt19937_64& random) {
  static_assert(GMP_NUMB_BITS == 64);
  const std::span<const mp_limb_t> total = ways_[0];
  const auto width = static_cast<mp_size_t>(total.size());  // The top limb is not zero.
  rank_.resize(total.size());
  do {
    std::generate(rank_.begin(), rank_.end(), std::ref(random));
    rank_.back() >>= std::countl_zero(total.back());
  } while (mpn_cmp(rank_.data(), total.data(), width) >= 0);

  uint32_t node = 0;
  for (size_t depth = 0; depth < taken_.size(); ++depth) {
    uint32_t edge = first_edge_[node];
    for (; !edges_[edge].last; ++edge) {
      const mp_limb_t* const passed = ways_[edges_[edge].to].data();
      if (mpn_cmp(rank_.data(), passed, width) < 0) break;
      mpn_sub_n(rank_.data(), rank_.data(), passed, width);
    }
    taken_[depth] = edge;
    steps_[depth] = edges_[edge].step;
    node = edges_[edge].to;
  }
}

}  // namespace bitmaze
