// A* over corners (Harabor and Grastien). Of all the orders in which a route could take its steps,
// only the one with the diagonals first is followed: a diagonal goes on as itself and its two
// straight parts, and a straight line turns only where a wall beside it has just ended.
#include "engine/maps/jump_search.h"

#include <algorithm>

namespace bitmaze {
namespace {

// Among equal estimates, the one nearest to the target comes first.
constexpr auto kComesLater = [](const auto& a, const auto& b) {
  return a.estimate != b.estimate ? a.estimate > b.estimate : a.cost < b.cost;
};

}  // namespace

uint64_t JumpSearch::Run(const CornerMap& map, Cell source, Cell target, bool settle_ties) {
  if (std::max(map.rows(), map.cols()) > INT32_MAX) {
    throw LimitReached("octile moves need a grid with fewer than 2^31 rows and columns");
  }
  for (const int64_t corner : touched_) costs_[corner] = kWideOctile.far;
  touched_.clear();
  heap_.clear();
  if (std::ssize(costs_) < map.corner_count()) costs_.resize(map.corner_count(), kWideOctile.far);
  if (source == target) return 0;
  map_ = &map;
  target_ = target;
  best_ = UINT64_MAX;

  if (map.IsStop(source)) Arrive(source, 0, 0, 0);
  heap_.clear();
  JumpStraight<1, 0>(source, 0);
  JumpStraight<-1, 0>(source, 0);
  JumpStraight<0, 1>(source, 0);
  JumpStraight<0, -1>(source, 0);
  JumpDiagonally<1, 1>(source, 0);
  JumpDiagonally<1, -1>(source, 0);
  JumpDiagonally<-1, 1>(source, 0);
  JumpDiagonally<-1, -1>(source, 0);
  while (!heap_.empty()) {
    const Arrival next = heap_.front();
    if (next.estimate > best_ || (next.estimate == best_ && !settle_ties)) break;
    std::pop_heap(heap_.begin(), heap_.end(), kComesLater);
    heap_.pop_back();
    if (next.cost == costs_[map.NumberOf({next.row, next.col})]) Expand(next);
  }
  return best_ == UINT64_MAX ? kWideOctile.far : kWideOctile.Checked(best_);
}

void JumpSearch::Expand(const Arrival& arrival) {
  const Cell from = {arrival.row, arrival.col};
  const uint64_t cost = arrival.cost;
  if (arrival.down == 0) {
    arrival.right > 0 ? GoOnStraight<0, 1>(from, cost) : GoOnStraight<0, -1>(from, cost);
  } else if (arrival.right == 0) {
    arrival.down > 0 ? GoOnStraight<1, 0>(from, cost) : GoOnStraight<-1, 0>(from, cost);
  } else if (arrival.down > 0) {
    arrival.right > 0 ? GoOnDiagonally<1, 1>(from, cost) : GoOnDiagonally<1, -1>(from, cost);
  } else {
    arrival.right > 0 ? GoOnDiagonally<-1, 1>(from, cost) : GoOnDiagonally<-1, -1>(from, cost);
  }
}

// The two sides of a direction (down, right) are (right, down) and its opposite.
template <int kDown, int kRight>
void JumpSearch::GoOnStraight(Cell from, uint64_t cost) {
  JumpStraight<kDown, kRight>(from, cost);
  const Cell behind = {from.row - kDown, from.col - kRight};
  if (!map_->IsOpen({behind.row + kRight, behind.col + kDown})) {
    JumpStraight<kRight, kDown>(from, cost);
    JumpDiagonally<kDown + kRight, kRight + kDown>(from, cost);
  }
  if (!map_->IsOpen({behind.row - kRight, behind.col - kDown})) {
    JumpStraight<-kRight, -kDown>(from, cost);
    JumpDiagonally<kDown - kRight, kRight - kDown>(from, cost);
  }
}

template <int kDown, int kRight>
void JumpSearch::GoOnDiagonally(Cell from, uint64_t cost) {
  JumpStraight<kDown, 0>(from, cost);
  JumpStraight<0, kRight>(from, cost);
  JumpDiagonally<kDown, kRight>(from, cost);
}

template <int kDown, int kRight>
void JumpSearch::JumpStraight(Cell from, uint64_t cost) {
  const int64_t steps = map_->Run<kDown, kRight>(from) + 1;
  if (kDown == 0 ? from.row == target_.row : from.col == target_.col) {
    const int64_t ahead = kDown * (target_.row - from.row) + kRight * (target_.col - from.col);
    if (ahead > 0 && ahead <= steps) best_ = std::min(best_, cost + ahead * kWideOctile.straight);
  }
  const Cell stop = {from.row + kDown * steps, from.col + kRight * steps};
  if (map_->IsOpen(stop)) Arrive(stop, cost + steps * kWideOctile.straight, kDown, kRight);
}

template <int kDown, int kRight>
void JumpSearch::JumpDiagonally(Cell from, uint64_t cost) {
  while (map_->CanStepDiagonally(from, kDown, kRight)) {
    from = {from.row + kDown, from.col + kRight};
    cost += kWideOctile.diagonal;
    if (from == target_) best_ = std::min(best_, cost);
    if (map_->IsStop(from)) return Arrive(from, cost, kDown, kRight);
    JumpStraight<kDown, 0>(from, cost);
    JumpStraight<0, kRight>(from, cost);
  }
}

void JumpSearch::Arrive(Cell corner, uint64_t cost, int8_t down, int8_t right) {
  const int64_t number = map_->NumberOf(corner);
  if (kWideOctile.Checked(cost) >= costs_[number]) return;
  touched_.push_back(number);
  costs_[number] = cost;
  heap_.push_back({cost + kWideOctile.Between(corner, target_), cost,
                   static_cast<uint32_t>(corner.row), static_cast<uint32_t>(corner.col), down,
                   right});
  std::push_heap(heap_.begin(), heap_.end(), kComesLater);
}

}  // namespace bitmaze
