#include "engine/rules/survey.h"

#include <algorithm>
#include <bit>

#include "engine/errors.h"
#include "engine/routes/shape.h"
#include "engine/search/leg.h"

namespace bitmaze {

void Survey::Begin(const Grid& grid, std::span<const Cell> sources, Moves moves) {
  rules_.Reset(grid, {.starts = sources, .rules = {.moves = moves}}, kDefaultOrder);
  flood_.Prepare(rules_, {});
  flood_.Restart(0);
  for (const Cell source : rules_.starts()) flood_.AddSeed({source});
}

ShapeCounts Survey::Shape(const Grid& grid, std::span<const Cell> sources, Moves moves) {
  Begin(grid, sources, moves);
  while (flood_.Advance()) {
  }
  reached_.resize(grid.word_count());
  for (int64_t row = 0; row < grid.rows; ++row) {
    for (int64_t word = 0; word < grid.stride(); ++word) {
      reached_[row * grid.stride() + word] = flood_.Reached(flood_.WordOf({row, 0}) + word);
    }
  }
  return ShapeOfCells(grid, reached_.data(), moves);
}

void Survey::Field(const Grid& grid, std::span<const Cell> sources, Moves moves, int32_t* field) {
  Begin(grid, sources, moves);
  std::fill_n(field, grid.cells(), kNoDistance);
  while (flood_.Advance()) {
    if (flood_.depth() == INT32_MAX) throw LimitReached("a distance does not fit 32 bits");
    for (const Flood::Patch& patch : flood_.front()) {
      const Cell first = flood_.CellAt(patch.word, 0);
      int32_t* const cells = field + first.row * grid.cols + first.col;
      for (uint64_t bits = patch.bits; bits != 0; bits &= bits - 1) {
        cells[std::countr_zero(bits)] = static_cast<int32_t>(flood_.depth());
      }
    }
  }
}

}  // namespace bitmaze
