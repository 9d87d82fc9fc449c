// The textbook bitset frontier: every level sweeps the whole grid.
//
// After round d, `frontier` holds the cells at distance d and `unseen` the open cells farther away.
// Walls never enter `unseen`, so one AND rejects both walls and cells seen before.

#include <algorithm>
#include <utility>

#include "engine/search/kernel.h"
#include "engine/search/scratch.h"

namespace bitmaze {
namespace {

class BitsetSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    // An empty word follows each row, and an empty row lies above and below.
    const int64_t pitch = grid.stride() + 1;
    const int64_t size = (grid.rows + 2) * pitch;
    uint64_t* const unseen = planes_.Reserve(3 * size);
    uint64_t* frontier = unseen + size;
    uint64_t* next = frontier + size;
    std::fill_n(unseen, 3 * size, 0);
    for (int64_t row = 0; row < grid.rows; ++row) {
      std::copy_n(grid.Row(row), grid.stride(), unseen + (row + 1) * pitch);
    }
    SetBit(frontier + (from.row + 1) * pitch, from.col);
    ClearBit(unseen + (from.row + 1) * pitch, from.col);

    for (int64_t depth = 1;; ++depth) {
      uint64_t any = 0;
      for (int64_t i = pitch; i < size - pitch; ++i) {
        const uint64_t from_left = frontier[i] << 1 | frontier[i - 1] >> 63;
        const uint64_t from_right = frontier[i] >> 1 | frontier[i + 1] << 63;
        const uint64_t found =
            (from_left | from_right | frontier[i - pitch] | frontier[i + pitch]) & unseen[i];
        next[i] = found;
        unseen[i] ^= found;
        any |= found;
      }
      std::swap(frontier, next);
      const bool may_go_on = meter.Spend({.rounds = 1, .words = grid.word_count()});
      if (Grid{frontier + pitch, grid.rows, 64 * pitch}.IsOpen(to)) return depth;
      if (any == 0) return kNoRoute;
      if (!may_go_on) return kGaveUp;
    }
  }

 private:
  Scratch<uint64_t> planes_;
};

}  // namespace

Kernel BitsetKernel() {
  return {.name = "bitset",
          .summary = "the textbook bitset frontier, which sweeps the grid once a level",
          .scratch_bytes =
              [](const Task& task) { return 24 * (task.grid.word_count() + task.grid.rows); },
          .make = MakeSearch<BitsetSearch>};
}

}  // namespace bitmaze
