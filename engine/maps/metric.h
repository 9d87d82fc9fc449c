// Octile costs as single integers, with no rounding. A straight step weighs A and a diagonal one B,
// where B/A is a convergent of the square root of 2 (B*B = 2*A*A - 1). No fraction with a smaller
// denominator lies between the two, so totals below A*B, which have fewer than A diagonals, compare
// exactly as the real costs do. The two counts can be read back from the total.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "engine/errors.h"
#include "engine/query.h"
#include "engine/result.h"

namespace bitmaze {

struct Metric {
  // The cost on open ground.
  constexpr uint64_t Between(Cell a, Cell b) const {
    const uint64_t rows = a.row < b.row ? b.row - a.row : a.row - b.row;
    const uint64_t cols = a.col < b.col ? b.col - a.col : a.col - b.col;
    return std::max(rows, cols) * straight + std::min(rows, cols) * (diagonal - straight);
  }

  // Modulo A, a total is diagonals * B, and B * B is -1.
  constexpr Cost Unpack(uint64_t total) const {
    if (straight == 1) return {static_cast<int64_t>(total), 0};
    const uint64_t diagonals = total % straight * (2 * straight - diagonal) % straight;
    return {static_cast<int64_t>((total - diagonals * diagonal) / straight),
            static_cast<int64_t>(diagonals)};
  }

  constexpr uint64_t Pack(Cost cost) const {
    return cost.straight * straight + cost.diagonal * diagonal;
  }

  // Returns a real route's total if it is small enough to be exact.
  uint64_t Checked(uint64_t total) const {
    if (total >= far) throw LimitReached("an octile cost above 1.8e9 cannot be computed exactly");
    return total;
  }

  uint64_t straight = 1;
  uint64_t diagonal = 1;
  uint64_t far = 0;  // Stands for "no route". Twice this still fits the integer.
};

inline constexpr Metric kNarrowOctile = {33461, 47321, uint64_t{33461} * 47321};  // 32 bits.
inline constexpr Metric kWideOctile = {1311738121, 1855077841, uint64_t{1311738121} * 1855077841};

static_assert(kNarrowOctile.Unpack(kNarrowOctile.Pack({9, 33000})) == Cost{9, 33000});
static_assert(kWideOctile.Unpack(kWideOctile.Pack({7, 1311738000})) == Cost{7, 1311738000});

// Under four moves, a diagonal is two steps.
constexpr Metric MetricFor(Moves moves, bool wide) {
  const Metric& octile = wide ? kWideOctile : kNarrowOctile;
  if (moves == Moves::kOctile) return octile;
  return {1, moves == Moves::kFour ? 2U : 1U, octile.far};
}

}  // namespace bitmaze
