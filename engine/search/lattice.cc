#include "engine/search/lattice.h"

namespace bitmaze {
namespace {

// Adds pairs of rows to the unions. kWords is the stride, or 0 for any.
template <int kWords>
void Unite(const uint64_t* row, int64_t pairs, int64_t stride, uint64_t& even, uint64_t& odd) {
  if (kWords > 0) stride = kWords;
  for (; pairs > 0; --pairs, row += 2 * stride) {
    for (int64_t i = 0; i < stride; ++i) {
      even |= row[i];
      odd |= row[stride + i];
    }
  }
}

}  // namespace

Lattice FindLattice(const Grid& grid) {
  const int64_t stride = grid.stride();
  uint64_t even = 0;  // The union of all the words in even rows.
  uint64_t odd = 0;
  const auto has_both = [](uint64_t bits) {
    return (bits & kEvenBits) != 0 && (bits & ~kEvenBits) != 0;
  };
  const uint64_t* row = grid.words;
  // More rows each time, so that a lattice takes few looks and other grids few rows.
  for (int64_t left = grid.rows / 2, pairs = 2; left > 0; left -= pairs, pairs *= 16) {
    pairs = std::min(pairs, left);
    if (stride == 1) {
      Unite<1>(row, pairs, stride, even, odd);
    } else if (stride == 2) {
      Unite<2>(row, pairs, stride, even, odd);
    } else {
      Unite<0>(row, pairs, stride, even, odd);
    }
    if (has_both(even) && has_both(odd)) return kEveryCell;
    row += 2 * pairs * stride;
  }
  if (grid.rows % 2 == 1) {
    for (int64_t i = 0; i < stride; ++i) even |= row[i];
  }
  if ((even & kEvenBits) == 0) return {.row = 1, .col = 1};
  if ((odd & ~kEvenBits) == 0) return {.row = 0, .col = 0};
  if ((even & ~kEvenBits) == 0) return {.row = 1, .col = 0};
  if ((odd & kEvenBits) == 0) return {.row = 0, .col = 1};
  return kEveryCell;
}

}  // namespace bitmaze
