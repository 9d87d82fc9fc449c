// A queue from each end, over two bits a cell. The smaller level goes next, so a sealed-in end
// finishes the search at once. Its time is linear and its memory small on any grid.

#include "engine/search/kernel.h"
#include "engine/search/padded_bits.h"

namespace bitmaze {
namespace {

class TwoEndedSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    End* near = &ends_[0];
    End* far = &ends_[1];
    near->Start(grid, from);
    far->Start(grid, to);
    // No cell has been seen from both ends, so the distance is at least `moves`.
    for (int64_t moves = 1;; ++moves) {
      if (near->level.size() >= far->level.size()) std::swap(near, far);
      meter.Add({.rounds = 1, .cells = near->level.size()});
      near->level.Advance(near->unseen);
      if (near->level.size() == 0) return kNoRoute;
      for (const int64_t place : near->level) {
        if (!TestBit(far->unseen.words(), place)) return moves;
      }
    }
  }

 private:
  struct End {
    void Start(const Grid& grid, Cell cell) {
      unseen.Assign(grid);
      level.Reset(unseen.Place(cell));
      ClearBit(unseen.words(), unseen.Place(cell));
    }

    PaddedBits unseen;
    Frontier level;
  };

  std::array<End, 2> ends_;
};

}  // namespace

Kernel TwoEndedKernel() {
  return {.name = "two-ended",
          .summary = "a queue from each end, in two bits a cell",
          .scratch_bytes = [](const Task& task) { return 16 * PaddedBits::WordCount(task.grid); },
          .make = MakeSearch<TwoEndedSearch>};
}

}  // namespace bitmaze
