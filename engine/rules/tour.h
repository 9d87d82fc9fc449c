// The best order in which to collect levers, goals and keys: floods give the legs between marks,
// and a search over the subsets that can be held joins them.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/limits.h"
#include "engine/rules/flood.h"
#include "engine/rules/rulebook.h"

namespace bitmaze {

class Tour {
 public:
  static constexpr int64_t kNever = INT64_MAX / 2;

  // The steps of a shortest route, or kNever. The flood has been prepared. Throws LimitReached.
  int64_t Solve(const Rulebook& rules, Flood& flood, const Limits& limits);

  // The steps left from a mark, for each number of spare breaks; kNever where there is no way.
  // It is known wherever a walk from a start can collect this mark and then hold `held`, and is
  // otherwise empty.
  std::span<const int64_t> StepsLeft(int mark, uint64_t held) const;

 private:
  static constexpr int kStarts = -1;  // In place of a mark that a leg leaves,
  static constexpr int kGoal = -2;    // and of one that it reaches.

  struct Leg {
    int to = 0;
    int64_t broken = 0;
    int64_t steps = 0;
  };
  using Range = std::pair<size_t, size_t>;

  size_t Visit(int from, uint64_t held);
  Range LegsFrom(int from, uint64_t held);
  void FloodLegs(int from, uint64_t held);

  const Rulebook* rules_ = nullptr;
  Flood* flood_ = nullptr;
  Limits limits_;
  size_t planes_ = 1;
  // Whether a leg stops at any mark that it lacks. That keeps the subsets to those a walk can
  // hold, at the price of a flood for each; otherwise one flood for each mark serves them all.
  bool stops_at_marks_ = false;
  std::vector<Leg> legs_;
  std::vector<Range> known_legs_;
  absl::flat_hash_map<std::pair<uint64_t, int>, size_t> visited_;  // Places in steps_left_.
  std::vector<int64_t> steps_left_;
};

}  // namespace bitmaze
