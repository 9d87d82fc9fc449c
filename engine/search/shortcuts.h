// Cheap looks that settle some legs without a search.
#pragma once

#include <cstdlib>

#include "engine/grid.h"
#include "engine/query.h"
#include "engine/search/meter.h"

namespace bitmaze {

// True if a route with no detour runs close to the straight line between the cells.
bool HasDirectRoute(const Grid& grid, Cell from, Cell to);

// It looks at one word in each row, at most.
inline Work DirectRouteWork(Cell from, Cell to) {
  return {.rounds = 1, .words = std::abs(from.row - to.row) + 1};
}

// True if `cell` lies in a small pocket that does not hold `other`.
bool IsSealedIn(const Grid& grid, Cell cell, Cell other);

// Whether a chain of walls within this column of words joins the top row to the bottom one, so
// that no move crosses it.
bool IsCutAt(const Grid& grid, int64_t word, Moves moves);

// The columns that a search cannot leave. They begin with a word.
struct ColumnWindow {
  int64_t first_col, cols;

  bool Holds(Cell cell) const { return cell.col >= first_col && cell.col < first_col + cols; }
};

// On each side of `source`, the window ends with the first cut that the breaks cannot pay for.
ColumnWindow WindowAround(const Grid& grid, Cell source, Moves moves, int32_t breaks);

}  // namespace bitmaze
