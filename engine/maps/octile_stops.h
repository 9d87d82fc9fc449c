#pragma once

#include <vector>

#include "engine/limits.h"
#include "engine/maps/octile_queue.h"
#include "engine/query.h"

namespace bitmaze {

// The cells at which the legs of a cheapest octile route end: the best start, the levers (and under
// Rules::all_goals the goals) in the best order, and the best goal. Empty if there is no route.
// The query is not blocked, and has no keys and no breaks. Throws LimitReached.
std::vector<Cell> ChooseOctileStops(const Grid& grid, const Query& query, const Limits& limits,
                                    OctileQueue& queue);

}  // namespace bitmaze
