#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/arena.h"
#include "engine/record.h"

namespace bitmaze {

struct MazeRecipe {
  std::string family = "scatter";  // One of MazeFamilies().
  int64_t rows = 0;
  int64_t cols = 0;
  uint64_t seed = 0;
  // The chance that a wall stands: on a cell (scatter, 0.25), at a dead end (braid, 0), or in a
  // doorway (rooms, 0). The other families take none.
  std::optional<double> density;
  bool random_ends = false;  // Otherwise the first and the last open cell in reading order.
  int64_t levers = 0;
  Moves moves = Moves::kFour;  // These two are the rules of the query, which the filters obey.
  int32_t breaks = 0;
  bool solvable = false;
  int64_t min_length = 0;  // In moves. Above 0, it implies `solvable`.
};

std::span<const std::string_view> MazeFamilies();

// Makes seeded mazes. A maze depends only on the recipe and its index, on any machine.
// It holds scratch memory, so each thread needs its own.
class MazeGenerator {
 public:
  // Throws UsageError for a recipe that makes no sense.
  explicit MazeGenerator(const MazeRecipe& recipe);
  ~MazeGenerator();

  // A record with its grid, query and index, in `arena`. The start, the goal and the levers are
  // different open cells, except in a grid of one cell. Throws UsageError if they do not fit, or
  // if a bounded number of attempts does not meet `solvable` and `min_length`.
  Record Make(int64_t index, Arena& arena);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace bitmaze
