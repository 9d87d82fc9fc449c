#include "engine/answers/shortest_paths.h"

#include <algorithm>
#include <bit>
#include <functional>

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

void ShortestPaths::Build(Guide& guide) {
  starts_.clear();
  edges_.clear();
  first_edge_.clear();
  nodes_ = 1;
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
  taken_.resize(guide.length() + 1);
  steps_.resize(taken_.size());
  begun_ = false;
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
