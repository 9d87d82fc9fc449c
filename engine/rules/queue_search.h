// The textbook search, and the judge of the others: a queue of states, each with a link to its
// parent. Starts and steps enter in order of preference, so the first state to finish has the first
// shortest path.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/limits.h"
#include "engine/routes/counts.h"
#include "engine/rules/guide.h"
#include "engine/rules/rulebook.h"
#include "engine/search/meter.h"

namespace bitmaze {

class QueueSearch {
 public:
  QueueSearch(const Order& order, const Limits& limits) : order_(order), limits_(limits) {}

  // Raster steps, or kNoRoute. Fills `route`, if given, when there is one. Throws LimitReached.
  int64_t Solve(const Grid& grid, const Query& query, Route* route);
  // The shortest routes, of which there is one at least. The limbs last until the next call. Throws
  // LimitReached.
  std::span<const mp_limb_t> Count(const Grid& grid, const Query& query);

  // Since this was last called.
  Work TakeWork() { return std::exchange(work_, {}); }

 private:
  struct Entry {
    State state;
    size_t layer = 0;  // Where the flags of its subset and its spare breaks begin in seen_.
  };
  struct Link {
    uint64_t parent : 56;
    uint64_t step : 8;
  };

  void Begin(const Grid& grid, const Query& query);
  size_t LayerOf(const State& state);
  bool SeeFirst(const Entry& entry);
  void Expand(const Entry& entry, uint64_t number, bool linked);
  void Trace(uint64_t number, int64_t length, Route& route) const;

  Order order_;
  Limits limits_;
  Work work_;
  Rulebook rules_;
  absl::flat_hash_map<std::pair<uint64_t, int64_t>, size_t> layers_;
  std::vector<uint64_t> seen_;
  std::vector<Entry> level_, next_;
  std::vector<Link> links_;  // One for each entry that was ever queued.
  Counts ways_, next_ways_;  // To each entry of a level.
};

}  // namespace bitmaze
