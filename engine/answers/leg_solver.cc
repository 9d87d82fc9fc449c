#include "engine/answers/leg_solver.h"

#include <algorithm>

#include "engine/routes/counts.h"

namespace bitmaze {
namespace {

constexpr mp_limb_t kOnePath = 1;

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
  if (question_.breaks > 0) ShareBreaks(arena);
  const bool has_shape = (jobs & kShapeJob) != 0;
  if (has_shape) {
    ask(jobs, [](const Leg& leg, bool is_first) { return is_first && leg.source != leg.target; });
  }
  ask(jobs & ~kShapeJob, [&](const Leg& leg, bool is_first) {
    return !(has_shape && is_first) && leg.source != leg.target && leg.kernel.empty();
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

// Leaves each pair of legs with the lengths of its best split.
void LegSolver::ShareBreaks(Arena& arena) {
  std::vector<Leg*> pairs;
  Leg* next = legs_.data();
  for (const Owner& owner : owners_) {
    if (owner.legs == 2) pairs.insert(pairs.end(), {next, next + 1});
    next += owner.legs;
  }
  if (pairs.empty()) return;
  const auto splits = static_cast<size_t>(question_.breaks) + 1;
  std::vector<int64_t> lengths(pairs.size() * splits);
  Question question = question_;
  question.jobs = kLengthJob;
  for (size_t breaks = 0; breaks < splits; ++breaks) {
    asked_.clear();
    for (Leg* leg : pairs) {
      leg->length = leg->source == leg->target ? 0 : kGaveUp;
      if (leg->length != 0 && leg->limit.empty()) asked_.push_back(leg);
    }
    question.breaks = static_cast<int32_t>(breaks);
    runner_.Answer(question, asked_, arena);
    for (size_t i = 0; i < pairs.size(); ++i) lengths[i * splits + breaks] = pairs[i]->length;
  }
  for (size_t i = 0; i < pairs.size(); i += 2) {
    Leg& first = *pairs[i];
    Leg& second = *pairs[i + 1];
    first.length = second.length = first.limit.empty() && second.limit.empty() ? kNoRoute : kGaveUp;
    for (size_t breaks = 0; breaks < splits && first.length != kGaveUp; ++breaks) {
      const int64_t one = lengths[i * splits + breaks],
                    other = lengths[(i + 2) * splits - 1 - breaks];
      if (one < 0 || other < 0 ||
          (first.length >= 0 && one + other >= first.length + second.length))
        continue;
      first.length = one;
      second.length = other;
    }
  }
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
