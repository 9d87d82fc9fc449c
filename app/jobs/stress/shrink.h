// Makes a maze smaller and plainer while something holds of it.
#pragma once

#include <functional>

#include "engine/arena.h"
#include "engine/record.h"

namespace bitmaze {

// The maze has one start and one goal. Without `is_marked` those stay in its corners. Rows and
// columns are cut out and walls are opened, for as long as `holds` says so of the result, which
// lives in `arena`. The marks stay on different open cells.
Record Shrink(const Record& maze, bool is_marked, const std::function<bool(const Record&)>& holds,
              Arena& arena);

}  // namespace bitmaze
