// Cheap looks that settle some legs without a search.
#pragma once

#include <cstdlib>

#include "engine/grid.h"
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

}  // namespace bitmaze
