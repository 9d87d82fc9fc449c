// Every shortest route at once, as a graph without cycles in which each walk from a start is one
// of them. Listing therefore never meets a dead end.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "engine/answers/level_sweep.h"
#include "engine/record.h"
#include "engine/routes/counts.h"
#include "engine/rules/guide.h"
#include "engine/search/runner.h"
#include "engine/search/scratch.h"

namespace bitmaze {

class ShortestPaths {
 public:
  // The guide has found a route. Throws LimitReached.
  void Build(Guide& guide);
  // The same from the kernels' fields of distances, for fixed legs without breaks. False if there
  // is no route.
  bool Build(const Record& record, const Order& order, KernelRunner& runner);

  // Goes to the next path in order; false after the last.
  bool Next();

  // Counts the paths onward from each state, which Draw needs. Throws LimitReached.
  void CountWays(const Limits& limits);
  // Goes to a path drawn uniformly.
  void Draw(std::mt19937_64& random);

  Cell start() const { return starts_[taken_[0]]; }
  std::span<const Step> path() const { return std::span(steps_).subspan(1); }

 private:
  // Node 0 stands before the starts, so that choosing a start is like choosing a step.
  struct Edge {
    uint32_t to = 0;
    Step step = Step::kDown;
    bool last = true;  // Of those that leave its node.
  };

  void Clear();
  void AddLeg(const Leg& leg, Moves moves, const Order& order);
  void SetLength(int64_t length);
  void AddEdge(size_t from, size_t to, Step step);
  void Descend(size_t depth, uint32_t edge);

  LevelSweep sweep_;
  Scratch<int32_t> field_;
  std::vector<Cell> cells_;  // Of a leg's nodes.
  std::vector<Cell> starts_;
  std::vector<Edge> edges_;           // By node, and then in order of preference.
  std::vector<uint32_t> first_edge_;  // For each node but those of the last level.
  size_t nodes_ = 0;
  Counts ways_;
  std::vector<mp_limb_t> rank_;
  std::vector<uint32_t> taken_;  // The edges of the current path.
  std::vector<Step> steps_;
  bool begun_ = false;
};

}  // namespace bitmaze
