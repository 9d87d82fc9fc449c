#include "engine/search/lattice.h"

#include <cstring>

namespace bitmaze {
namespace {

// Two words that every target can hold in one register.
using WordPair = uint64_t __attribute__((vector_size(16)));

WordPair LoadPair(const uint64_t* words) {
  WordPair pair;
  std::memcpy(&pair, words, sizeof pair);
  return pair;
}

// The union of the words in even rows, and of those in odd rows. The last of an odd count of rows
// is left out. It may stop once neither could be a lattice's.
WordPair UniteRows(const Grid grid) {
  const int64_t stride = grid.stride();
  const uint64_t* const end = grid.Row(grid.rows & ~1);
  WordPair even = {}, odd = {};
  if (stride == 1) {
#pragma GCC unroll 4
    for (const uint64_t* row = grid.words; row != end; row += 2) even |= LoadPair(row);
    return even;
  }
  const auto united = [&] { return WordPair{even[0] | even[1], odd[0] | odd[1]}; };
  for (const uint64_t* row = grid.words; row != end;) {
    const uint64_t* const stop = row + std::min(end - row, (stride <= 8 ? 128 : 16) * stride);
    for (int64_t i = 0; i < stride; i += 2) {
      const int64_t word = std::min(i, stride - 2);
#pragma GCC unroll 2
      for (const uint64_t* at = row; at != stop; at += 2 * stride) {
        even |= LoadPair(at + word);
        odd |= LoadPair(at + word + stride);
      }
    }
    row = HasOddAndEvenBits(united()[0]) && HasOddAndEvenBits(united()[1]) ? end : stop;
  }
  return united();
}

}  // namespace

Lattice ScanForLattice(const Grid& grid) {
  const WordPair unions = UniteRows(grid);
  uint64_t even = unions[0];
  const uint64_t odd = unions[1];
  if (grid.rows % 2 == 1) {
    for (int64_t i = 0; i < grid.stride(); ++i) even |= grid.Row(grid.rows - 1)[i];
  }
  if ((even & kEvenBits) == 0) return {.row = 1, .col = 1};
  if ((odd & ~kEvenBits) == 0) return {.row = 0, .col = 0};
  if ((even & ~kEvenBits) == 0) return {.row = 1, .col = 0};
  if ((odd & kEvenBits) == 0) return {.row = 0, .col = 1};
  return kEveryCell;
}

bool AllRoomsAreOpen(const Grid& grid, Lattice lattice) {
  const int64_t last = grid.stride() - 1;
  const uint64_t rooms = kEvenBits << lattice.col;
  uint64_t inner = rooms;
  uint64_t outer = rooms;
  for (int64_t row = lattice.row; row < grid.rows; row += 2) {
    const uint64_t* const words = grid.Row(row);
    for (int64_t i = 0; i < last; ++i) inner &= words[i];
    outer &= words[last];
  }
  return inner == rooms && outer == (rooms & LowBits(grid.cols - 64 * last));
}

}  // namespace bitmaze
