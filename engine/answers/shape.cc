#include "engine/answers/shape.h"

#include <bit>

namespace bitmaze {
namespace {

// For each cell of a word: whether the cell at `offset` from it, at most two columns away, is open.
uint64_t OpenAt(const Grid& grid, int64_t row, int64_t word, Cell offset) {
  row += offset.row;
  if (row < 0 || row >= grid.rows) return 0;
  const uint64_t* const at = grid.Row(row) + word;
  if (offset.col > 0) {
    return (at[0] >> offset.col) | (word + 1 < grid.stride() ? at[1] << (64 - offset.col) : 0);
  }
  if (offset.col < 0) return (at[0] << -offset.col) | (word > 0 ? at[-1] >> (64 + offset.col) : 0);
  return at[0];
}

// The cells of a word from which one of the user's moves in this direction is possible.
uint64_t CanMove(const Rulebook& rules, int64_t row, int64_t word, Step step) {
  const Grid& grid = rules.grid();
  const Cell offset = After({}, step);
  uint64_t can = OpenAt(grid, row, word, offset);
  if (grid.scale == 2) can &= OpenAt(grid, row, word, After(offset, step));
  if (rules.moves() == Moves::kEightStrict && IsDiagonal(step)) {
    can &= OpenAt(grid, row, word, {offset.row, 0}) & OpenAt(grid, row, word, {0, offset.col});
  }
  return can;
}

}  // namespace

void ShapeSurvey::Measure(const Grid& grid, const Query& query, Details& details) {
  rules_.Reset(grid, {.starts = query.starts, .rules = {.moves = query.rules.moves}},
               kDefaultOrder);
  flood_.Lay(rules_, {});
  flood_.Restart(0);
  for (const Cell start : rules_.starts()) flood_.AddSeed({start});
  while (flood_.Advance()) {
  }

  const uint64_t cell_columns = grid.scale == 1 ? ~uint64_t{0} : 0xAAAAAAAAAAAAAAAA;
  details.reachable = details.dead_ends = details.forks = 0;
  for (int64_t row = grid.scale - 1; row < grid.rows; row += grid.scale) {
    for (int64_t word = 0; word < grid.stride(); ++word) {
      const uint64_t reached = flood_.Reached(flood_.WordOf({row, 0}) + word) & cell_columns;
      if (reached == 0) continue;
      // Cells with at least so many neighbours.
      uint64_t one = 0;
      uint64_t two = 0;
      uint64_t three = 0;
      for (const Step step : rules_.steps()) {
        const uint64_t can = CanMove(rules_, row, word, step);
        three |= two & can;
        two |= one & can;
        one |= can;
      }
      details.reachable += std::popcount(reached);
      details.dead_ends += std::popcount(reached & one & ~two);
      details.forks += std::popcount(reached & three);
    }
  }
}

}  // namespace bitmaze
