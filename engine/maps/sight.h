// Two cells are in sight of each other if no route between them that would be shortest on open
// ground meets a wall or a corner. Those routes fill a rectangle under four moves, and a
// parallelogram with diagonals. Any two connected cells have a shortest route that goes from corner
// to corner within sight (the subgoal graph of Uras, Koenig and Hernandez).
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "engine/maps/corner_map.h"

namespace bitmaze {

constexpr int64_t SignOf(int64_t value) { return (value > 0) - (value < 0); }

// Looks along one line, no farther than `reach` cells, and shortens `reach` to the stop it finds.
template <int kDown, int kRight, class Visit>
inline void LookAlong(const CornerMap& map, Cell from, int64_t& reach, Visit& visit) {
  if (reach == 0) return;
  const int64_t run = map.Run<kDown, kRight>(from, reach);
  if (run >= reach) return;
  reach = run;
  const Cell stop = {from.row + kDown * (run + 1), from.col + kRight * (run + 1)};
  if (map.IsOpen(stop)) visit(stop);
}

template <int kDown, int kRight, class Visit>
inline void LookDiagonally(const CornerMap& map, Cell from, int64_t vertical, int64_t sideways,
                           Visit& visit) {
  while (map.CanStepDiagonally(from, kDown, kRight)) {
    from = {from.row + kDown, from.col + kRight};
    if (map.IsStop(from)) return visit(from);
    LookAlong<kDown, 0>(map, from, vertical, visit);
    LookAlong<0, kRight>(map, from, sideways, visit);
  }
}

// The rows below or above. `left` and `right` are the runs in the row of `from`.
template <int kDown, class Visit>
inline void LookAcrossRows(const CornerMap& map, Cell from, bool diagonals, int64_t left,
                           int64_t right, Visit& visit) {
  int64_t vertical = INT64_MAX;
  LookAlong<kDown, 0>(map, from, vertical, visit);
  if (diagonals) {
    LookDiagonally<kDown, -1>(map, from, vertical, left, visit);
    LookDiagonally<kDown, 1>(map, from, vertical, right, visit);
    return;
  }
  for (; vertical > 0 && left + right > 0; --vertical) {
    from.row += kDown;
    LookAlong<0, -1>(map, from, left, visit);
    LookAlong<0, 1>(map, from, right, visit);
  }
}

// Visits the corners in sight that come after `from` in reading order.
template <class Visit>
void ForEachLaterCornerInSight(const CornerMap& map, Cell from, bool diagonals, Visit visit) {
  int64_t right = INT64_MAX;
  LookAlong<0, 1>(map, from, right, visit);
  LookAcrossRows<1>(map, from, diagonals, map.Run<0, -1>(from), right, visit);
}

// The order of the visits depends only on the map and the cell.
template <class Visit>
void ForEachCornerInSight(const CornerMap& map, Cell from, bool diagonals, Visit visit) {
  int64_t left = INT64_MAX;
  int64_t right = INT64_MAX;
  LookAlong<0, -1>(map, from, left, visit);
  LookAlong<0, 1>(map, from, right, visit);
  LookAcrossRows<1>(map, from, diagonals, left, right, visit);
  LookAcrossRows<-1>(map, from, diagonals, left, right, visit);
}

// The direct route goes diagonally, or without diagonals vertically, to its knee, then straight on.
inline Cell KneeOf(Cell from, Cell to, bool diagonals) {
  if (!diagonals) return {to.row, from.col};
  const int64_t steps = std::min(std::abs(to.row - from.row), std::abs(to.col - from.col));
  return {from.row + steps * SignOf(to.row - from.row),
          from.col + steps * SignOf(to.col - from.col)};
}

// Whether no stop lies between two cells of one row or one column.
inline bool IsLineClear(const CornerMap& map, Cell a, Cell b) {
  const Cell first = {std::min(a.row, b.row), std::min(a.col, b.col)};
  const int64_t steps = std::abs(a.row - b.row) + std::abs(a.col - b.col);
  return steps <= 1 + (a.row == b.row ? map.Run<0, 1>(first) : map.Run<1, 0>(first));
}

// For two open cells: true if they are in sight, and false if the direct route meets a wall.
inline bool HasDirectRoute(const CornerMap& map, Cell from, Cell to, bool diagonals) {
  const Cell knee = KneeOf(from, to, diagonals);
  if (!map.IsOpen(knee) || !IsLineClear(map, knee, to)) return false;
  if (!diagonals) return IsLineClear(map, from, knee);
  const int64_t down = SignOf(to.row - from.row);
  const int64_t right = SignOf(to.col - from.col);
  for (; from != knee; from = {from.row + down, from.col + right}) {
    if (!map.CanStepDiagonally(from, down, right)) return false;
  }
  return true;
}

}  // namespace bitmaze
