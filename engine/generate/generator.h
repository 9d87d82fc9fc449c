#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/arena.h"
#include "engine/record.h"

namespace bitmaze {

struct MazeRecipe {
  std::string family = "scatter";  // Of MazeFamilies(); several have commas between them.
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
  int64_t min_length = 0;                  // In moves. Above 0, it implies `solvable`.
  std::optional<int64_t> max_length = {};  // It implies `solvable` too.
  // Above 0, the lengths are cut into so many ranges, and the mazes take those in turn.
  int64_t bins = 0;
  bool unsolvable = false;
  bool farthest_ends = false;  // The ends and a lever are then moved apart.
  // Without an outer wall round a lattice, the first and the last open cell are the very corners.
  bool framed = true;
  // Where these are greater than `rows` and `cols`, each maze draws its sides from between.
  int64_t most_rows = 0;
  int64_t most_cols = 0;
  bool square = false;  // One draw serves both sides.

  Grid largest() const { return {nullptr, std::max(rows, most_rows), std::max(cols, most_cols)}; }
  bool has_one_size() const { return most_rows <= rows && most_cols <= cols; }
  bool needs_route() const { return solvable || min_length > 0 || max_length.has_value(); }
};

// A last filter, which turns down mazes that have been seen before.
struct Novelty {
  std::string_view option = {};  // For the message if it turns down every attempt.
  std::function<bool(const Record&)> is_new = {};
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
  // if a bounded number of attempts does not meet the filters.
  Record Make(int64_t index, Arena& arena, const Novelty& novelty = {});

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace bitmaze
