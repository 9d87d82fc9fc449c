#include "engine/profile/maze_features.h"

#include <algorithm>
#include <bit>

namespace bitmaze {

MazeFeatures FeaturesOf(const Record& maze, Survey& survey) {
  const Grid& grid = maze.grid;
  const Moves asked = maze.query.rules.moves;
  const Moves moves = asked == Moves::kOctile ? Moves::kEightStrict : asked;
  int64_t open = 0;
  for (int64_t word = 0; word < grid.word_count(); ++word) open += std::popcount(grid.words[word]);
  MazeFeatures features = {
      .open_share = static_cast<double>(open) / static_cast<double>(grid.cells()),
      .forks = survey.Shape(grid, maze.query.starts, moves).forks};
  std::vector<int32_t> field(grid.cells());
  survey.Field(grid, maze.query.starts, moves, field.data());
  features.frontier.resize(std::ranges::max(field) + 1);
  for (const int32_t level : field) {
    if (level >= 0)
      features.widest_frontier =
          std::max<int64_t>(features.widest_frontier, ++features.frontier[level]);
  }
  return features;
}

}  // namespace bitmaze
