#pragma once

#include <string>

#include "engine/grid.h"
#include "engine/limits.h"
#include "engine/query.h"

namespace bitmaze {

// The number of simple paths in decimal, for a query that is not blocked and for which they are
// defined. Throws LimitReached.
std::string CountSimplePaths(const Grid& grid, const Query& query, const Limits& limits);

}  // namespace bitmaze
