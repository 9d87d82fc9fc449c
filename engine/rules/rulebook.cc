#include "engine/rules/rulebook.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

// Puts the spots in reading order, one to a cell.
void MergeSpots(std::vector<Spot>& spots) {
  std::sort(spots.begin(), spots.end(),
            [](const Spot& a, const Spot& b) { return ReadsBefore(a.cell, b.cell); });
  size_t kept = 0;
  for (const Spot& spot : spots) {
    if (kept > 0 && spots[kept - 1].cell == spot.cell) {
      spots[kept - 1].bits |= spot.bits;
    } else {
      spots[kept++] = spot;
    }
  }
  spots.resize(kept);
}

void PutInReadingOrder(std::vector<Cell>& cells) {
  if (cells.size() < 2) return;
  std::sort(cells.begin(), cells.end(), ReadsBefore);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

}  // namespace

bool IsBlocked(const Grid& grid, const Query& query) {
  const auto open = [&](Cell cell) { return grid.IsOpen(cell); };
  const auto all = [&](auto cells) { return std::all_of(cells.begin(), cells.end(), open); };
  const auto any = [&](auto cells) {
    return cells.empty() || std::any_of(cells.begin(), cells.end(), open);
  };
  return !any(query.starts) || !all(query.levers) ||
         !(query.rules.all_goals ? all(query.goals) : any(query.goals));
}

void Rulebook::Reset(const Grid& grid, const Query& query, const Order& order,
                     const uint64_t* within) {
  grid_ = grid;
  within_ = within;
  moves_ = query.rules.moves == Moves::kOctile ? Moves::kEightStrict : query.rules.moves;
  steps_ = {order[0],        order[1],         order[2],      order[3],
            Step::kDownLeft, Step::kDownRight, Step::kUpLeft, Step::kUpRight};
  breaks_ = query.rules.breaks;
  walls_are_free_ = false;
  CollectMarks(query);

  starts_.clear();
  goals_.clear();
  for (const Cell start : query.starts) {
    if (grid.IsOpen(start) && !IsLocked(start, 0)) starts_.push_back(start);
  }
  for (const Cell goal : query.goals) {
    if (grid.IsOpen(goal)) goals_.push_back(goal);
  }
  PutInReadingOrder(starts_);
  PutInReadingOrder(goals_);
  unusual_ = within != nullptr || breaks_ > 0 || moves_ == Moves::kEightStrict || !marks_.empty() ||
             !doors_.empty();
}

void Rulebook::CollectMarks(const Query& query) {
  const bool tours_goals = query.rules.all_goals && query.goals.size() > 1;
  if (query.levers.size() > kMaxLevers || (tours_goals && query.goals.size() > kMaxLevers)) {
    throw LimitReached(Cat("a route can visit at most ", kMaxLevers, " levers, and as many goals"));
  }
  marks_.clear();
  doors_.clear();
  uint64_t bit = kKeyBits + 1;
  for (const Cell lever : query.levers) marks_.push_back({lever, std::exchange(bit, bit << 1)});
  if (tours_goals) {
    bit = uint64_t{1} << std::bit_width(kLeverBits);
    for (const Cell goal : query.goals) marks_.push_back({goal, std::exchange(bit, bit << 1)});
  }
  if (query.rules.keys) {
    for (const Lettered& key : query.keys) marks_.push_back({key.cell, uint64_t{1} << key.letter});
    for (const Lettered& door : query.doors) {
      doors_.push_back({door.cell, uint64_t{1} << door.letter});
    }
  }
  MergeSpots(marks_);
  MergeSpots(doors_);
  everything_ = 0;
  for (const Spot& mark : marks_) everything_ |= mark.bits;
  const bool only_goals = (everything_ & (kKeyBits | kLeverBits)) == 0;
  ends_at_goal_ = !query.goals.empty() && !(tours_goals && only_goals);
}

void Rulebook::WaiveAmpleBreaks() {
  if (breaks_ == 0) return;
  // One leg of a shortest route enters no wall twice, and needs no detour if only walls are in
  // its way.
  int64_t per_leg = grid_.cells();
  for (int64_t i = 0; i < grid_.word_count(); ++i) per_leg -= std::popcount(grid_.words[i]);
  if (doors_.empty() && within_ == nullptr) per_leg = std::min(per_leg, grid_.rows + grid_.cols);
  if (breaks_ < per_leg * (std::popcount(everything_) + 1)) return;
  breaks_ = 0;
  walls_are_free_ = true;
}

bool Rulebook::IsGoal(Cell cell) const {
  if (goals_.size() == 1) return goals_[0] == cell;
  return std::binary_search(goals_.begin(), goals_.end(), cell, ReadsBefore);
}

int Rulebook::Find(std::span<const Spot> spots, Cell cell) {
  const auto found = std::partition_point(
      spots.begin(), spots.end(), [&](const Spot& spot) { return ReadsBefore(spot.cell, cell); });
  return found != spots.end() && found->cell == cell ? static_cast<int>(found - spots.begin()) : -1;
}

uint64_t Rulebook::Gives(Cell cell) const {
  const int mark = FindMark(cell);
  return mark < 0 ? 0 : marks_[mark].bits;
}

bool Rulebook::IsLocked(Cell cell, uint64_t held) const {
  const int door = Find(doors_, cell);
  return door >= 0 && (doors_[door].bits & ~held) != 0;
}

// Where walls lie between cells, the posts and the frame lead to no cell.
bool Rulebook::IsBreakable(Cell cell) const {
  if (grid_.scale == 1) return true;
  return ((cell.row | cell.col) & 1) != 0 && cell.row > 0 && cell.col > 0 &&
         cell.row < grid_.rows - 1 && cell.col < grid_.cols - 1;
}

Obstacle Rulebook::Enter(Cell from, State& state) const {
  const Cell to = state.cell;
  if (within_ != nullptr && !Grid{within_, grid_.rows, grid_.cols}.IsOpen(to)) {
    return Obstacle::kEdge;
  }
  if (!grid_.IsOpen(to)) {
    if (!IsBreakable(to)) return Obstacle::kWall;
    if (!walls_are_free_ && --state.spare < 0) return Obstacle::kWall;
  }
  if (IsLocked(to, state.held)) return Obstacle::kDoor;
  if (moves_ == Moves::kEightStrict && from.row != to.row && from.col != to.col) {
    for (const Cell side : {Cell{from.row, to.col}, Cell{to.row, from.col}}) {
      if (!grid_.IsOpen(side) || IsLocked(side, state.held)) return Obstacle::kCorner;
    }
  }
  state.held |= Gives(to);
  return Obstacle::kNone;
}

}  // namespace bitmaze
