// Every rule as one deterministic machine: a state, and what a step does to it. Searches, counts
// and grading all ask this class, and distinct sequences of steps are distinct walks of states.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

struct State {
  Cell cell;
  uint64_t held = 0;  // A bit for each key, lever and goal that has been collected.
  int64_t spare = 0;  // Wall cells that may still be entered.
  friend constexpr bool operator==(const State&, const State&) = default;

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const State& state) {
    return Hash::combine(std::move(hash), state.cell.row, state.cell.col, state.held, state.spare);
  }
};

// A cell that gives something to collect, or a door that needs it.
struct Spot {
  Cell cell;
  uint64_t bits = 0;
};

enum class Obstacle : uint8_t { kNone, kEdge, kWall, kCorner, kDoor };

constexpr bool ReadsBefore(Cell a, Cell b) {
  return a.row != b.row ? a.row < b.row : a.col < b.col;
}
constexpr bool IsDiagonal(Step step) { return step >= Step::kDownLeft; }

// Empty if the query's rules mean something on this grid.
constexpr std::string_view WhyRulesDoNotFit(const Grid& grid, const Query& query) {
  if (grid.scale == 1 || query.rules.moves == Moves::kFour) return {};
  return "diagonal moves are not defined where walls lie between cells; use --moves 4";
}

// Whether an end on a wall rules out every route. Among alternatives, one open end is enough.
bool IsBlocked(const Grid& grid, const Query& query);

class Rulebook {
 public:
  static constexpr uint64_t kKeyBits = (uint64_t{1} << 26) - 1;
  static constexpr uint64_t kLeverBits = ((uint64_t{1} << kMaxLevers) - 1) << 26;

  // Octile moves are taken as 8-strict ones. `within`, laid out like the grid, confines the steps
  // to its set cells. Throws LimitReached for too many levers or goals.
  void Reset(const Grid& grid, const Query& query, const Order& order,
             const uint64_t* within = nullptr);
  // Stops counting broken walls if no shortest route could use up the allowance.
  void WaiveAmpleBreaks();

  State Begin(Cell start) const { return {start, Gives(start), breaks_}; }

  // Takes one of steps(). After an obstacle the state means nothing.
  Obstacle Move(State& state, Step step) const {
    const Cell from = state.cell;
    const Cell to = state.cell = After(from, step);
    if (!grid_.Contains(to)) return Obstacle::kEdge;
    if (!unusual_) return grid_.IsOpen(to) ? Obstacle::kNone : Obstacle::kWall;
    return Enter(from, state);
  }

  bool Finished(const State& state) const {
    return state.held == everything_ && (!ends_at_goal_ || IsGoal(state.cell));
  }

  bool IsGoal(Cell cell) const;
  // Its place in marks(), or -1.
  int FindMark(Cell cell) const { return Find(marks_, cell); }

  const Grid& grid() const { return grid_; }
  const uint64_t* within() const { return within_; }
  Moves moves() const { return moves_; }
  std::span<const Step> steps() const { return {steps_.data(), moves_ == Moves::kFour ? 4U : 8U}; }
  // The open ones. All four lists are in reading order.
  std::span<const Cell> starts() const { return starts_; }
  std::span<const Cell> goals() const { return goals_; }
  std::span<const Spot> marks() const { return marks_; }
  std::span<const Spot> doors() const { return doors_; }
  uint64_t everything() const { return everything_; }
  bool ends_at_goal() const { return ends_at_goal_; }
  int64_t breaks() const { return breaks_; }
  bool walls_are_free() const { return walls_are_free_; }

 private:
  static int Find(std::span<const Spot> spots, Cell cell);
  uint64_t Gives(Cell cell) const;
  bool IsLocked(Cell cell, uint64_t held) const;
  bool IsBreakable(Cell cell) const;
  Obstacle Enter(Cell from, State& state) const;
  void CollectMarks(const Query& query);

  Grid grid_;
  const uint64_t* within_ = nullptr;
  Moves moves_ = Moves::kFour;
  std::array<Step, 8> steps_{};
  std::vector<Cell> starts_, goals_;
  std::vector<Spot> marks_, doors_;
  uint64_t everything_ = 0;
  int64_t breaks_ = 0;
  bool walls_are_free_ = false;
  bool ends_at_goal_ = true;
  bool unusual_ = false;  // A step depends on more than whether its cell is open.
};

}  // namespace bitmaze
