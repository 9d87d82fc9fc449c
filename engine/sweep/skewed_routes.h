// The first shortest path, and the count of all of them, from the planes that a sweep has filled.
// Nodes are as turned, and the walk goes from the target to the source: mostly up and left.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/search/leg.h"
#include "engine/sweep/skewed_grid.h"

namespace bitmaze {

inline constexpr int64_t kSkewedWalkSlack = 32;  // Steps that a walk may write past its end.

// With `shift` 1 every step is written twice.
void WalkSkewed(const SkewedPlanes& planes, Cell first, int64_t moves, int shift,
                const Order& order, Step* out);

// Counts flow from the target along the moves that lead nearer, so only nodes on a shortest path
// get one. They go by the detours still to make, and then by rows from the bottom: a row is a
// running sum to the left, and the few moves down or right wait for the next round.
//
// Numbers are limbs of 40 bits in words of 64. Sums carry nothing, and the carries are moved only
// when some limb is within a row's growth of overflow. A part is a vector of limbs.
struct SkewedCounter {
  static constexpr int64_t kMostCols = int64_t{1} << 20;

  // Adds the paths from `first` to the total.
  void Add(const SkewedPlanes& planes, Cell first);
  // Gives the total, and begins a new one.
  Natural Take(Arena& arena);

  // A number that waits at a node. Its limbs are in `values`.
  struct Waiting {
    Cell node;
    int64_t first_limb, limbs;
  };

  // By part and column: the paths that enter the next row from below. All zero between counts.
  std::vector<uint64_t> numbers;
  std::vector<uint64_t> columns;               // The bits of those that are not zero.
  std::vector<uint64_t> sum;                   // The running sum of a row.
  std::vector<Waiting> waiting, next_waiting;  // From the bottom row up.
  std::vector<uint64_t> values, next_values;
  std::vector<uint64_t> total;
  bool is_clean = true;  // No count was cut short by an exception.
};

}  // namespace bitmaze
