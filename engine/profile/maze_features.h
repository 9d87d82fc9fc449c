#pragma once

#include <cstdint>
#include <vector>

#include "engine/record.h"
#include "engine/rules/survey.h"

namespace bitmaze {

// What a search meets in a maze, from its start to all that it reaches without breaking a wall.
struct MazeFeatures {
  double open_share = 0;
  std::vector<int32_t> frontier;  // The cells of each level.
  int64_t widest_frontier = 0;
  int64_t forks = 0;
};

MazeFeatures FeaturesOf(const Record& maze, Survey& survey);

}  // namespace bitmaze
