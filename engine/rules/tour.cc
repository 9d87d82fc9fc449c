#include "engine/rules/tour.h"

#include <algorithm>
#include <bit>

#include "engine/rules/state_limit.h"

namespace bitmaze {
namespace {

constexpr size_t kNotFlooded = SIZE_MAX;

}  // namespace

int64_t Tour::Solve(const Rulebook& rules, Flood& flood, const Limits& limits) {
  rules_ = &rules;
  flood_ = &flood;
  limits_ = limits;
  planes_ = static_cast<size_t>(rules.breaks()) + 1;
  stops_at_marks_ = !rules.doors().empty() || rules.marks().size() > kMaxLevers;
  legs_.clear();
  known_legs_.assign(rules.marks().size() + 1, {kNotFlooded, 0});
  visited_.clear();
  steps_left_.clear();
  for (const Spot& mark : rules.marks()) flood.AddTarget(mark.cell);
  for (const Cell goal : rules.goals()) flood.AddTarget(goal);
  const size_t place = Visit(kStarts, 0);
  return steps_left_[place + planes_ - 1];
}

std::span<const int64_t> Tour::StepsLeft(int mark, uint64_t held) const {
  const auto found = visited_.find({held, mark});
  if (found == visited_.end()) return {};
  return {&steps_left_[found->second], planes_};
}

// Each call holds more than its caller, so the recursion is no deeper than `held` has bits.
size_t Tour::Visit(int from, uint64_t held) {  // NOLINT(misc-no-recursion)
  const size_t place = steps_left_.size();
  const auto [entry, is_new] = visited_.try_emplace({held, from}, place);
  if (!is_new) return entry->second;
  CheckStates(static_cast<int64_t>(place + planes_), limits_, "finding the best order");
  const bool has_all = held == rules_->everything();
  const bool done = has_all && !rules_->ends_at_goal();
  steps_left_.resize(place + planes_, done ? 0 : kNever);
  if (done) return place;

  const auto [first, end] = LegsFrom(from, held);
  for (size_t i = first; i < end; ++i) {
    const Leg leg = legs_[i];
    const uint64_t gain = leg.to == kGoal ? 0 : rules_->marks()[leg.to].bits & ~held;
    if (leg.to == kGoal ? !has_all : gain == 0) continue;
    const size_t onward = leg.to == kGoal ? 0 : Visit(leg.to, held | gain);
    for (size_t spare = leg.broken; spare < planes_; ++spare) {
      const int64_t rest = leg.to == kGoal ? 0 : steps_left_[onward + spare - leg.broken];
      steps_left_[place + spare] = std::min(steps_left_[place + spare], leg.steps + rest);
    }
  }
  if (stops_at_marks_) legs_.resize(first);
  return place;
}

Tour::Range Tour::LegsFrom(int from, uint64_t held) {
  Range& known = known_legs_[from + 1];
  if (stops_at_marks_ || known.first == kNotFlooded) {
    known.first = legs_.size();
    // Legs that are kept must serve any subset that includes the mark they leave.
    const uint64_t own = from == kStarts ? 0 : rules_->marks()[from].bits;
    FloodLegs(from, stops_at_marks_ ? held : own);
    known.second = legs_.size();
  }
  return known;
}

void Tour::FloodLegs(int from, uint64_t held) {
  const std::span<const Spot> marks = rules_->marks();
  flood_->Restart(held);
  if (from == kStarts) {
    for (const Cell start : rules_->starts()) flood_->AddSeed({start});
  } else {
    flood_->AddSeed({marks[from].cell});
  }
  const bool may_end = stops_at_marks_ ? held == rules_->everything() : from != kStarts;
  // A goal matters only if it is reached with fewer broken walls than this.
  int64_t goal_broken = may_end && rules_->ends_at_goal() ? INT64_MAX : 0;
  int64_t lacking = std::count_if(marks.begin(), marks.end(),
                                  [&](const Spot& mark) { return (mark.bits & ~held) != 0; });
  while ((lacking > 0 || goal_broken > 0) && flood_->Advance()) {
    for (Flood::Patch& patch : flood_->front()) {
      for (uint64_t hits = flood_->TargetsIn(patch); hits != 0; hits &= hits - 1) {
        const Cell cell = flood_->CellAt(patch.word, std::countr_zero(hits));
        if (patch.broken < goal_broken && rules_->IsGoal(cell)) {
          goal_broken = patch.broken;
          legs_.push_back({kGoal, patch.broken, flood_->depth()});
        }
        const int mark = rules_->FindMark(cell);
        if (mark < 0 || (marks[mark].bits & ~held) == 0) continue;
        legs_.push_back({mark, patch.broken, flood_->depth()});
        if (patch.broken == 0) --lacking;
        if (stops_at_marks_) patch.bits &= ~Flood::BitOf(cell);
      }
    }
  }
}

}  // namespace bitmaze
