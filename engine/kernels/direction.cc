// Direction-optimising search (Beamer, Asanovic and Patterson, 2012).
//
// Top down, the frontier looks for unseen neighbours. Bottom up, each unseen cell looks for a
// neighbour in the frontier, which is less work once the frontier is large beside what is left.
// On a grid that happens only in the last levels.

#include <bit>

#include "engine/search/kernel.h"
#include "engine/search/padded_bits.h"

namespace bitmaze {
namespace {

class DirectionSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    unseen_.Assign(grid);
    const int64_t word_count = PaddedBits::WordCount(grid);
    uint64_t* const unseen = unseen_.words();
    std::fill_n(in_level_.Reserve(word_count), word_count, 0);
    int64_t unseen_cells = 0;
    for (int64_t i = 0; i < word_count; ++i) unseen_cells += std::popcount(unseen[i]);

    level_.Reset(unseen_.Place(from));
    ClearBit(unseen, unseen_.Place(from));
    for (int64_t depth = 0; level_.size() > 0; ++depth) {
      if (!TestBit(unseen, unseen_.Place(to))) return depth;
      unseen_cells -= level_.size();
      if (unseen_cells + word_count / 8 < 2 * level_.size()) {
        meter.Add({.rounds = 1, .cells = unseen_cells, .words = word_count});
        StepBottomUp(word_count, unseen_cells);
      } else {
        meter.Add({.rounds = 1, .cells = level_.size()});
        level_.Advance(unseen_);
      }
    }
    return kNoRoute;
  }

 private:
  // Earlier levels stay in `in_level_`: they have no unseen neighbours.
  void StepBottomUp(int64_t word_count, int64_t unseen_cells) {
    uint64_t* const unseen = unseen_.words();
    uint64_t* const in_level = in_level_.data();
    for (const int64_t place : level_) SetBit(in_level, place);
    level_.Clear(unseen_cells);
    for (int64_t i = 0; i < word_count; ++i) {
      for (uint64_t rest = unseen[i]; rest != 0; rest &= rest - 1) {
        const int64_t place = 64 * i + std::countr_zero(rest);
        const auto is_parent = [&](int64_t offset) { return TestBit(in_level, place + offset); };
        if (std::ranges::none_of(unseen_.Offsets(), is_parent)) continue;
        ClearBit(unseen, place);
        level_.Push(place);
      }
    }
  }

  PaddedBits unseen_;
  Scratch<uint64_t> in_level_;
  Frontier level_;
};

}  // namespace

Kernel DirectionKernel() {
  return {.name = "direction",
          .summary = "direction-optimising: top down or bottom up, by the frontier's size",
          .scratch_bytes = [](const Task& task) { return 16 * PaddedBits::WordCount(task.grid); },
          .make = MakeSearch<DirectionSearch>};
}

}  // namespace bitmaze
