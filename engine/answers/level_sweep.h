// The states that lie on a shortest route, one level at a time from the starts, with the steps that
// join them. Nothing off those routes is visited, so no count grows beyond the total.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/routes/counts.h"
#include "engine/rules/guide.h"

namespace bitmaze {

class LevelSweep {
 public:
  struct Link {
    uint32_t from = 0;  // A place in the level before.
    uint32_t to = 0;    // A place in level().
    Step step = Step::kDown;
  };

  // The guide has found a route. The first level is the starts that have one, in reading order.
  void Begin(Guide& guide);
  // False after the last level. Throws LimitReached.
  bool Advance();

  std::span<const State> level() const { return level_; }
  // In order of `from`, and then of preference.
  std::span<const Link> links() const { return links_; }

 private:
  uint32_t PlaceOf(const State& state);

  Guide* guide_ = nullptr;
  int64_t left_ = 0;
  std::vector<State> level_, before_;
  std::vector<Link> links_;
  absl::flat_hash_map<State, uint32_t> places_;  // Of the states past the first few.
};

class ShortestPathCounter {
 public:
  // The guide has found a route. The limbs last until the next call. Throws LimitReached.
  std::span<const mp_limb_t> Count(Guide& guide);

 private:
  LevelSweep sweep_;
  Counts ways_, next_ways_;
};

}  // namespace bitmaze
