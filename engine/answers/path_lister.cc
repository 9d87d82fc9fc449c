#include "engine/answers/path_lister.h"

#include <xxhash.h>

#include "engine/answers/leg_solver.h"
#include "engine/answers/simple_rules.h"

namespace bitmaze {
namespace {

// A field covers the whole maze, in four bytes a cell, where the guide stops at the start.
bool IsWorthAField(const Grid& grid, const Query& query) {
  if (!HasFixedLegs(grid, query) || query.rules.breaks > 0 || grid.cells() > 1 << 22) return false;
  const int64_t apart = Manhattan(query.starts[0], query.goals[0]);
  return grid.cells() <= 4096 + 16 * apart * apart;
}

}  // namespace

std::string_view WhyNotListed(const Query& query, PathKind kind) {
  if (kind == PathKind::kSimple) return WhyNoSimplePaths(query);
  if (query.rules.moves != Moves::kOctile) return {};
  return "paths are not listed with octile moves; choose others with --moves";
}

void PathLister::Begin(const Record& record, PathKind kind) {
  const Grid& grid = record.grid;
  const Query& query = record.query;
  mode_ = Mode::kNothing;
  if (IsBlocked(grid, query)) return;
  if (kind == PathKind::kShortest && IsWorthAField(grid, query)) {
    if (shortest_.Build(record, order_, runner_)) mode_ = Mode::kShortest;
    return;
  }
  if (guide_.Solve(grid, query, kind == PathKind::kShortest) == kNoRoute) return;
  const Rules rules = {query.rules.moves};
  if (kind == PathKind::kShortest) {
    shortest_.Build(guide_);
    mode_ = Mode::kShortest;
  } else if (query.levers.empty()) {
    first_leg_.Begin(grid, {.starts = query.starts, .goals = query.goals, .rules = rules}, order_);
    mode_ = Mode::kSimple;
  } else {
    first_leg_.Begin(grid, {.starts = query.starts, .goals = query.levers, .rules = rules}, order_);
    second_leg_.Begin(grid, {.starts = query.levers, .goals = query.goals, .rules = rules}, order_);
    has_first_leg_ = false;
    mode_ = Mode::kSimpleLegs;
  }
}

void PathLister::BeginDraws(const Record& record, uint64_t seed, uint64_t ordinal) {
  Begin(record, PathKind::kShortest);
  if (mode_ == Mode::kNothing) return;
  mode_ = Mode::kNothing;
  shortest_.CountWays(guide_.limits());
  random_.seed(XXH3_64bits_withSeed(&ordinal, sizeof(ordinal), seed));
  mode_ = Mode::kDraws;
}

bool PathLister::NextPairOfLegs() {
  while (!has_first_leg_ || !second_leg_.Next()) {
    has_first_leg_ = first_leg_.Next();
    if (!has_first_leg_) return false;
  }
  both_legs_.assign(first_leg_.path().begin(), first_leg_.path().end());
  both_legs_.insert(both_legs_.end(), second_leg_.path().begin(), second_leg_.path().end());
  return true;
}

bool PathLister::Next() {
  bool found = false;
  switch (mode_) {
    case Mode::kNothing:
      break;
    case Mode::kShortest:
      found = shortest_.Next();
      break;
    case Mode::kDraws:
      shortest_.Draw(random_);
      found = true;
      break;
    case Mode::kSimple:
      found = first_leg_.Next();
      break;
    case Mode::kSimpleLegs:
      found = NextPairOfLegs();
      break;
  }
  if (!found) mode_ = Mode::kNothing;
  return found;
}

Cell PathLister::start() const {
  return mode_ >= Mode::kSimple ? first_leg_.start() : shortest_.start();
}

std::span<const Step> PathLister::path() const {
  if (mode_ == Mode::kSimpleLegs) return both_legs_;
  return mode_ == Mode::kSimple ? first_leg_.path() : shortest_.path();
}

}  // namespace bitmaze
