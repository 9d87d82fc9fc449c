// Lists simple paths by depth-first search with Johnson's blocking.
//
// A cell from which the search finds no goal stays blocked, and is freed only when a cell of the
// path that cut it off is given up after a success. The wait for each path is therefore linear in
// the size of the maze, whatever side rooms it has.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/rulebook.h"

namespace bitmaze {

class SimplePaths {
 public:
  // The query has starts, goals and moves, and no other rule.
  void Begin(const Grid& grid, const Query& query, const Order& order);
  // Goes to the next path in order; false after the last, and then the list starts again.
  bool Next();

  Cell start() const { return rules_.starts()[next_start_ - 1]; }
  std::span<const Step> path() const { return path_; }

 private:
  enum class Use : uint8_t { kFree, kOnPath, kBlocked, kGoal };
  struct Frame {
    Cell cell;
    uint8_t tried = 0;
    bool succeeded = false;
  };

  Use& UseOf(Cell pixel);
  void Retreat();
  void Free(Cell cell);

  Rulebook rules_;
  std::vector<Use> uses_;  // By the user's cells.
  std::vector<Frame> frames_;
  std::vector<Cell> freed_;
  std::vector<Step> path_;
  size_t next_start_ = 0;
};

}  // namespace bitmaze
