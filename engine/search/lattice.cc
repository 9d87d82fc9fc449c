#include "engine/search/lattice.h"

namespace bitmaze {

Lattice FindLattice(const Grid& grid) {
  const int64_t stride = grid.stride();
  uint64_t even = 0;  // The union of all the words in even rows.
  uint64_t odd = 0;
  const auto has_both = [](uint64_t bits) {
    return (bits & kEvenBits) != 0 && (bits & ~kEvenBits) != 0;
  };
  const uint64_t* row = grid.words;
  for (int64_t pairs = grid.rows / 2; pairs > 0; --pairs, row += 2 * stride) {
    even |= row[0];
    odd |= row[stride];
    for (int64_t i = 1; i < stride; ++i) {
      even |= row[i];
      odd |= row[stride + i];
    }
    if (pairs % 4 == 0 && has_both(even) && has_both(odd)) return kEveryCell;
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
