// Turns records into legs for the kernels, and the legs' answers into results.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/answers/solver.h"
#include "engine/search/leg.h"
#include "engine/search/runner.h"

namespace bitmaze {

// Whether a query is one leg, or two with a lever between them, and all these cells are open.
[[gnu::always_inline]] inline bool HasFixedLegs(const Grid& grid, const Query& query) {
  const Rules& rules = query.rules;
  if (query.starts.size() != 1 || query.goals.size() != 1 || rules.keys) return false;
  if (rules.moves != Moves::kFour && (rules.moves == Moves::kOctile || grid.scale != 1))
    return false;
  if (!grid.IsOpen(query.starts[0]) || !grid.IsOpen(query.goals[0])) return false;
  return query.levers.empty() || (query.levers.size() == 1 && grid.IsOpen(query.levers[0]));
}

// Sets the status, the route and the cost from a length in raster steps, or from kNoRoute.
inline void SetLength(int64_t length, Result& result) {
  const bool found = length >= 0;
  result.status = found ? Status::kSolved : Status::kUnreachable;
  result.route = found ? Result::Route::kFound : Result::Route::kNone;
  result.cost.straight = found ? length : 0;
}

class LegSolver {
 public:
  LegSolver(const SolveOptions& options, KernelRunner& runner);

  // Two legs share their breaks, and every way to split a few of them is tried. That gives a
  // length, but no first path or count.
  bool Takes(const Record& record) const {
    const Query& query = record.query;
    return HasFixedLegs(record.grid, query) &&
           (query.levers.empty() || query.rules.breaks == 0 ||
            (query.rules.breaks <= kFewBreaks && (jobs_ & (kPathJob | kCountJob)) == 0));
  }

  // It takes the record, whose result is complete after the next Finish: the length, and the
  // path, the count and, without breaks, the shape if those are wanted.
  void Add(const Record& record, Result& result, Arena& arena);
  void Finish(Arena& arena);

 private:
  struct Owner {
    const Record* record;
    Result* result;
    size_t legs;  // In order from the start.
  };

  void AddLeg(const Grid& grid, Lattice lattice, Cell from, Cell to);
  void ShareBreaks(Arena& arena);
  void Join(std::span<const Leg> legs, Result& result, Arena& arena);

  const Jobs jobs_;
  KernelRunner& runner_;
  Question question_;
  std::vector<Owner> owners_;
  std::vector<Leg> legs_;
  std::vector<Leg*> asked_;
  std::string digits_;
};

}  // namespace bitmaze
