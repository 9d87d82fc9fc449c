// Breadth-first search that writes each level into the cells it reaches. A neighbour is always
// stored in the next frontier, which grows only if that neighbour was new, so no branch depends on
// the maze.
#include "engine/distances/distance_field.h"

#include <algorithm>
#include <utility>

#include "engine/errors.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

constexpr int32_t kWallCell = kNoDistance;
constexpr int32_t kUnseenCell = kWallCell - 1;
constexpr size_t kKeptCells = size_t{1} << 22;  // Larger scratch is given back after its maze.

}  // namespace

std::span<const int32_t> DistanceField::Compute(const Grid& grid, std::span<const Cell> sources,
                                                Moves moves) {
  if (moves == Moves::kOctile) {
    throw UsageError("distances are whole moves, not octile costs; use --moves 4, 8 or 8-strict");
  }
  Unpack(grid);
  const int64_t width = grid.cols + 1;
  if (frontier_.size() < sources.size()) frontier_.resize(sources.size());
  size_t frontier_size = 0;
  for (const Cell source : sources) {
    const int64_t place = (source.row + 1) * width + source.col + 1;
    if (cells_[place] != kUnseenCell) continue;
    cells_[place] = 0;
    frontier_[frontier_size++] = place;
  }
  if (moves == Moves::kFour) {
    Flood<Moves::kFour>(width, frontier_size);
  } else if (moves == Moves::kEight) {
    Flood<Moves::kEight>(width, frontier_size);
  } else {
    Flood<Moves::kEightStrict>(width, frontier_size);
  }
  return Compact(grid);
}

// One column of walls ends a row and begins the next.
void DistanceField::Unpack(const Grid& grid) {
  const int64_t width = grid.cols + 1;
  const auto size = static_cast<size_t>((grid.rows + 2) * width + 1);
  if (cells_.capacity() > std::max(kKeptCells, 4 * size)) *this = {};
  cells_.assign(size, kWallCell);
  for (int64_t row = 0; row < grid.rows; ++row) {
    const uint64_t* const words = grid.Row(row);
    int32_t* const out = cells_.data() + (row + 1) * width + 1;
    for (int64_t col = 0; col < grid.cols; ++col) {
      out[col] = kWallCell - static_cast<int32_t>((words[col >> 6] >> (col & 63)) & 1);
    }
  }
}

template <Moves kMoves>
void DistanceField::Flood(int64_t width, size_t frontier_size) {
  constexpr size_t kNeighbours = kMoves == Moves::kFour ? 4 : 8;
  int32_t* const cells = cells_.data();
  for (int32_t level = 1; frontier_size != 0; ++level) {
    if (level == INT32_MAX) throw LimitReached("a distance does not fit 32 bits");
    if (next_.size() < kNeighbours * frontier_size) next_.resize(2 * kNeighbours * frontier_size);
    int64_t* tail = next_.data();
    const auto enter = [&](int64_t place, bool allowed) {
      const int32_t fresh = static_cast<int32_t>(cells[place] == kUnseenCell) & allowed;
      cells[place] ^= (kUnseenCell ^ level) & -fresh;
      *tail = place;
      tail += fresh;
    };
    for (const int64_t place : std::span(frontier_).first(frontier_size)) {
      for (const int64_t step : {width, int64_t{-1}, int64_t{1}, -width}) enter(place + step, true);
      if constexpr (kMoves != Moves::kFour) {
        for (const int64_t vertical : {width, -width}) {
          for (const int64_t sideways : {-1, 1}) {
            const bool vertical_open = cells[place + vertical] != kWallCell;
            const bool sideways_open = cells[place + sideways] != kWallCell;
            enter(place + vertical + sideways,
                  kMoves == Moves::kEight || (vertical_open && sideways_open));
          }
        }
      }
    }
    frontier_size = static_cast<size_t>(tail - next_.data());
    std::swap(frontier_, next_);
  }
}

// Every value moves towards the front, so this works in place.
std::span<const int32_t> DistanceField::Compact(const Grid& grid) {
  const int64_t rows = UserRows(grid);
  const int64_t cols = UserCols(grid);
  const int64_t scale = grid.scale;
  int32_t* out = cells_.data();
  for (int64_t row = 0; row < rows; ++row) {
    const Cell first = ToRaster(grid, {row, 0});
    const int32_t* const in = cells_.data() + (first.row + 1) * (grid.cols + 1) + first.col + 1;
    for (int64_t col = 0; col < cols; ++col) {
      const int32_t steps = in[col * scale];
      *out++ = steps < 0 ? kNoDistance : static_cast<int32_t>(UserMoves(grid, steps));
    }
  }
  return {cells_.data(), static_cast<size_t>(rows * cols)};
}

}  // namespace bitmaze
