#include "engine/maps/walks.h"

#include <array>
#include <optional>
#include <span>
#include <stdexcept>

#include "engine/maps/sight.h"

namespace bitmaze {
namespace {

// Where a route of cost `left` from a cell goes first, if there is one: the goal or a corner.
std::optional<Cell> NextBend(const Walk& walk, Cell from, uint64_t left, bool diagonals) {
  const uint64_t direct = walk.metric.Between(from, walk.goal);
  if (direct > left) return {};
  if (direct == left && HasDirectRoute(walk.map, from, walk.goal, diagonals)) return walk.goal;
  std::optional<Cell> bend;
  ForEachCornerInSight(walk.map, from, diagonals, [&](Cell corner) {
    const uint64_t there = walk.metric.Between(from, corner);
    if (bend || there + walk.metric.Between(corner, walk.goal) > left) return;
    if (there + walk.cost_from(corner) == left) bend = corner;
  });
  return bend;
}

// The two cells share a row, a column or a diagonal.
void AppendLine(Cell from, Cell to, std::vector<Step>& steps) {
  constexpr std::array<std::array<Step, 3>, 3> kBySigns = {
      {{Step::kUpLeft, Step::kUp, Step::kUpRight},
       {Step::kLeft, Step::kDown, Step::kRight},
       {Step::kDownLeft, Step::kDown, Step::kDownRight}}};
  steps.insert(steps.end(), std::max(std::abs(to.row - from.row), std::abs(to.col - from.col)),
               kBySigns[SignOf(to.row - from.row) + 1][SignOf(to.col - from.col) + 1]);
}

bool CanTake(const CornerMap& map, Cell from, Step step) {
  const Cell to = After(from, step);
  return step < Step::kDownLeft ? map.IsOpen(to)
                                : map.CanStepDiagonally(from, to.row - from.row, to.col - from.col);
}

}  // namespace

void WalkByCorners(const Walk& walk, std::vector<Step>& steps) {
  uint64_t left = walk.cost;
  for (Cell at = walk.start; at != walk.goal;) {
    const Cell bend = NextBend(walk, at, left, true).value();
    const Cell knee = KneeOf(at, bend, true);
    AppendLine(at, knee, steps);
    AppendLine(knee, bend, steps);
    left -= walk.metric.Between(at, bend);
    at = bend;
  }
}

// Looking for a bend is slow, and two facts spare most steps from it. A step towards the last bend
// is good, since that is in sight. And a bad step is still bad after a good one if the two could
// have been taken the other way round.
void WalkInOrder(const Walk& walk, const Order& order, bool diagonals, std::vector<Step>& steps) {
  const std::array all_steps = {order[0],        order[1],         order[2],      order[3],
                                Step::kDownLeft, Step::kDownRight, Step::kUpLeft, Step::kUpRight};
  const std::span<const Step> choices(all_steps.data(), diagonals ? 8 : 4);
  const Metric sight = MetricFor(diagonals ? Moves::kOctile : Moves::kFour, true);
  std::array<bool, 8> bad{};
  Cell at = walk.start;
  Cell behind = at;
  Cell aim = at;  // In sight, and on a shortest route.

  const auto is_good = [&](Cell next, uint64_t left) {
    if (sight.Between(at, next) + sight.Between(next, aim) == sight.Between(at, aim)) return true;
    if (next == behind) return false;
    if (walk.map.IsStop(next)) {
      if (walk.cost_from(next) != left) return false;
      aim = next;
      return true;
    }
    const std::optional<Cell> bend = NextBend(walk, next, left, diagonals);
    if (bend) aim = *bend == walk.goal ? next : *bend;  // A direct route is less than sight.
    return bend.has_value();
  };

  for (uint64_t left = walk.cost; left-- > 0;) {
    size_t taken = 0;
    for (;; ++taken) {
      if (taken == choices.size()) throw std::logic_error("the index has lost the route");
      if (bad[taken] || !CanTake(walk.map, at, choices[taken])) continue;
      if (is_good(After(at, choices[taken]), left)) break;
      bad[taken] = true;
    }
    for (size_t i = 0; i < choices.size(); ++i) {
      const Cell aside = After(at, choices[i]);
      bad[i] =
          bad[i] && CanTake(walk.map, at, choices[i]) && CanTake(walk.map, aside, choices[taken]);
    }
    steps.push_back(choices[taken]);
    behind = at;
    at = After(at, choices[taken]);
  }
}

}  // namespace bitmaze
