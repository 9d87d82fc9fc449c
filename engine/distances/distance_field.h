#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

inline constexpr int32_t kNoDistance = -1;

// Computes whole distance fields. It holds scratch memory, so each thread needs its own.
class DistanceField {
 public:
  // The moves between each of the user's cells and the nearest source, row by row: UserRows x
  // UserCols values, which last until the next call. Walls and cut-off cells get kNoDistance.
  // Sources are raster cells, such as Query::starts or Query::goals; one on a wall reaches nothing.
  // Throws UsageError for octile moves, whose costs are not integers, and LimitReached or
  // std::bad_alloc for a field that does not fit.
  std::span<const int32_t> Compute(const Grid& grid, std::span<const Cell> sources, Moves moves);

 private:
  void Unpack(const Grid& grid);
  template <Moves kMoves>
  void Flood(int64_t width, size_t frontier_size);
  std::span<const int32_t> Compact(const Grid& grid);

  std::vector<int32_t> cells_;  // The raster inside a frame of walls, and at last the result.
  std::vector<int64_t> frontier_;
  std::vector<int64_t> next_;
};

}  // namespace bitmaze
