#pragma once

#include "engine/result.h"
#include "engine/rules/flood.h"
#include "engine/rules/rulebook.h"

namespace bitmaze {

// Describes what the starts reach by the query's moves, with walls unbroken and doors open.
class ShapeSurvey {
 public:
  // Sets reachable, dead_ends and forks.
  void Measure(const Grid& grid, const Query& query, Details& details);

 private:
  Rulebook rules_;
  Flood flood_;
};

}  // namespace bitmaze
