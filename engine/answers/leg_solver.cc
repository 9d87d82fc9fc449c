#include "engine/answers/leg_solver.h"

#include <algorithm>

#include "engine/routes/counts.h"

namespace bitmaze {
namespace {

constexpr mp_limb_t kOnePath = 1;

Jobs JobsFor(const Wanted& wanted) {
  return (wanted.path ? kPathJob : 0) | (wanted.shortest_paths ? kCountJob : 0) |
         (wanted.shape ? kShapeJob : 0);
}

}  // namespace

LegSolver::LegSolver(const SolveOptions& options, KernelRunner& runner)
    : jobs_(JobsFor(options.wanted)),
      runner_(runner),
      question_{.order = options.order, .limits = options.limits} {}

void LegSolver::Add(const Record& record, Result& result, Arena& arena) {
  constexpr size_t kMostOwners = 128;  // Their legs stay in the cache.
  const Query& query = record.query;
  if (owners_.size() == kMostOwners || query.rules.moves != question_.moves ||
      query.rules.breaks != question_.breaks) {
    Finish(arena);
    question_.moves = query.rules.moves;
    question_.breaks = query.rules.breaks;
  }
  const Lattice lattice = FindLattice(record.grid);
  result.start = query.starts[0];
  result.goal = query.goals[0];
  owners_.push_back({&record, &result, 1 + query.levers.size()});
  if (query.levers.empty()) return AddLeg(record.grid, lattice, result.start, result.goal);
  AddLeg(record.grid, lattice, result.start, query.levers[0]);
  AddLeg(record.grid, lattice, query.levers[0], result.goal);
}

// A path needs a search from its end, and a shape one from the start. Where there is a route, both
// reach the same cells.
void LegSolver::AddLeg(const Grid& grid, Lattice lattice, Cell from, Cell to) {
  const bool is_turned = (jobs_ & kPathJob) != 0;
  Leg& leg = legs_.emplace_back();
  leg.grid = grid;
  leg.source = is_turned ? to : from;
  leg.target = is_turned ? from : to;
  leg.lattice = lattice;
}

void LegSolver::Finish(Arena& arena) {
  const Jobs jobs = question_.breaks > 0 ? jobs_ & ~kShapeJob : jobs_;
  const auto ask = [&](Jobs asked, auto is_chosen) {
    asked_.clear();
    Leg* leg = legs_.data();
    for (const Owner& owner : owners_) {
      for (size_t i = 0; i < owner.legs; ++i, ++leg) {
        if (is_chosen(*leg, i == 0)) asked_.push_back(leg);
      }
    }
    question_.jobs = asked == 0 ? kLengthJob : asked;
    runner_.Answer(question_, asked_, arena);
  };
  const bool has_shape = (jobs & kShapeJob) != 0;
  if (has_shape) {
    ask(jobs, [](const Leg& leg, bool is_first) { return is_first && leg.source != leg.target; });
  }
  ask(jobs & ~kShapeJob, [&](const Leg& leg, bool is_first) {
    return !(has_shape && is_first) && leg.source != leg.target;
  });
  if (has_shape) {
    ask(kShapeJob, [&](Leg& leg, bool is_first) {
      const bool is_wrong_end = (jobs & kPathJob) != 0 && leg.length == kNoRoute;
      if (!is_first || !(is_wrong_end || leg.source == leg.target)) return false;
      std::swap(leg.source, leg.target);
      leg.length = kGaveUp;
      return true;
    });
  }
  for (Leg& leg : legs_) {
    if (leg.source != leg.target) continue;
    leg.length = 0;
    leg.count = {&kOnePath, 1};
    if (leg.kernel.empty()) leg.kernel = runner_.name();
  }
  const Leg* first = legs_.data();
  for (const Owner& owner : owners_) {
    Join({first, owner.legs}, *owner.result, arena);
    first += owner.legs;
  }
  owners_.clear();
  legs_.clear();
}

// Every shortest route reaches the lever after the same number of steps. So the first one is the
// first path of each leg in turn, and the counts multiply.
void LegSolver::Join(std::span<const Leg> legs, Result& result, Arena& arena) {
  const Leg& first = legs.front();
  const Leg& last = legs.back();
  const bool has_two = legs.size() == 2;
  int64_t length = first.length;
  if (has_two) bitmaze::AddLeg(length, last.length);
  result.kernel = last.kernel;
  result.time_ns = std::max<int64_t>(1, first.time_ns + (has_two ? last.time_ns : 0));
  if (length != kGaveUp) SetLength(length, result);
  result.error = first.limit.empty() ? last.limit : first.limit;
  if (!result.error.empty()) result.status = Status::kLimit;
  if (jobs_ == 0) return;

  Details& details = *(result.details = arena.New<Details>());
  details.shape = first.shape;
  if (length == kNoRoute && (jobs_ & kCountJob) != 0) details.shortest_paths = "0";
  if (length < 0) return;
  if (!has_two) {
    details.path = first.path;
  } else if (std::ssize(first.path) + std::ssize(last.path) == length) {
    Step* const steps = arena.Allocate<Step>(length);
    std::ranges::copy(last.path, std::ranges::copy(first.path, steps).out);
    details.path = {steps, static_cast<size_t>(length)};
  }
  if ((jobs_ & kCountJob) == 0 || first.count.empty() || last.count.empty()) return;
  has_two ? ToDecimal(Product(first.count, last.count), digits_) : ToDecimal(first.count, digits_);
  details.shortest_paths = arena.Copy(std::string_view(digits_));
}

}  // namespace bitmaze
