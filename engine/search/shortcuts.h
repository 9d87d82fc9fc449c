// Cheap looks that settle some legs without a search.
#pragma once

#include "engine/grid.h"

namespace bitmaze {

// True if a route with no detour runs close to the straight line between the cells.
bool HasDirectRoute(const Grid& grid, Cell from, Cell to);

// True if `cell` lies in a small pocket that does not hold `other`.
bool IsSealedIn(const Grid& grid, Cell cell, Cell other);

}  // namespace bitmaze
