// Hadlock's order, bit-parallel.
//
// The ends are swapped if need be, so that the goal is not left of the start. A move right, or
// towards the goal's row, is free; any other is a detour. After sweep k, `reached` holds the cells
// that k detours can reach, and a route with k detours is the Manhattan distance plus 2k long.
// A sweep goes from the outer rows to the goal's, so each row sees its outer neighbour as it is now
// and its inner one as it was a detour ago. Addition floods a row to the right:
//
//   open     .1111.111.     (column 0 on the left)
//   seeds    ..1.....1.
//   flooded  ..111...1.     = (open & ~(open + seeds)) | seeds
//
// Few detours are needed among scattered walls, and very many in corridors.

#include <algorithm>
#include <utility>

#include "engine/search/kernel.h"
#include "engine/search/scratch.h"
#include "engine/search/shortcuts.h"

namespace bitmaze {
namespace {

// One attempt at a leg. It goes only `margin` columns right of the goal, or to the end of that
// word. kWords is the grid's stride, or 0 for any; a narrow grid is swept whole.
template <int kWords>
class DetourSweep {
 public:
  // The route may lie beyond the margin.
  static constexpr int64_t kTooNarrow = kGaveUp - 1;

  DetourSweep(const Grid& grid, Cell from, Cell to, int64_t margin, Scratch<uint64_t>& scratch)
      : grid_(grid),
        from_(from),
        to_(to),
        grown_{from.row, from.row},
        last_word_(from.col >> 6),
        word_limit_(std::min(stride() - 1, (to.col + margin) >> 6)) {
    const int64_t size = (grid.rows + 2) * stride();
    reached_ = scratch.Reserve(size) + stride();
    std::fill_n(reached_ - stride(), size, 0);
  }

  int64_t Run(Meter& meter) {
    constexpr int64_t kWordsBeforeProbe = 256;
    const int64_t straight = Manhattan(from_, to_);
    // A route that leaves the margin takes at least this many detours to come back.
    const int64_t return_detours = 64 * (word_limit_ + 1) - to_.col;
    int64_t exact_detours = Meter::kUnlimited;
    int64_t words = 0;
    for (int64_t detours = 0;; ++detours) {
      first_word_ = std::max<int64_t>(0, from_.col - detours) >> 6;
      const Rows before = grown_;
      const bool grew = detours == 0 ? FirstSweep() : NextSweep();
      const int64_t rows =
          std::max(before.bottom, grown_.bottom) - std::min(before.top, grown_.top) + 3;
      const int64_t swept = rows * (kWords > 0 ? kWords : last_word_ - first_word_ + 1);
      const bool may_go_on = meter.Spend({.rounds = 1, .words = swept});
      if (Grid{reached_, grid_.rows, grid_.cols}.IsOpen(to_)) return straight + 2 * detours;
      if (left_margin_) exact_detours = std::min(exact_detours, detours + return_detours);
      if (!grew) return left_margin_ ? kTooNarrow : kNoRoute;
      if (words <= kWordsBeforeProbe && (words += swept) > kWordsBeforeProbe &&
          IsSealedIn(grid_, to_, from_)) {
        return kNoRoute;
      }
      if (!may_go_on) return kGaveUp;
      if (detours == exact_detours) return kTooNarrow;
    }
  }

 private:
  struct Rows {
    int64_t top, bottom;
  };

  int64_t stride() const { return kWords > 0 ? kWords : grid_.stride(); }

  static uint64_t Flood(uint64_t open, uint64_t entered, uint64_t carry) {
    const uint64_t seeds = entered & open;
    return (open & ~(open + seeds + carry)) | seeds;
  }

  // Carries a flood into words that no row has reached yet.
  void Widen(const uint64_t* open, uint64_t* row, int64_t word) {
    for (; word + 1 < stride() && row[word] >> 63 != 0; ++word) {
      if (word == word_limit_) {
        left_margin_ = true;
        return;
      }
      row[word + 1] = Flood(open[word + 1], 0, 1);
      last_word_ = std::max(last_word_, word + 1);
    }
  }

  // Returns the union of the bits that the row's words gained.
  [[gnu::always_inline]] uint64_t SweepRow(int64_t index) {
    const int64_t pitch = stride();
    const uint64_t* const open = grid_.words + index * pitch;
    uint64_t* const row = reached_ + index * pitch;
    const int64_t last = kWords > 0 ? kWords - 1 : last_word_;
    int64_t i = kWords > 0 ? 0 : first_word_;
    uint64_t gained = 0;
    uint64_t carry = 0;
    const auto sweep_word = [&](uint64_t next) {
      const uint64_t before = row[i];
      const uint64_t entered = before | before >> 1 | next << 63 | row[i - pitch] | row[i + pitch];
      const uint64_t after = Flood(open[i], entered, carry);
      row[i] = after;
      carry = after >> 63;
      gained |= after ^ before;
    };
    for (; i < last; ++i) sweep_word(row[i + 1]);
    sweep_word(0);
    if (kWords == 0 && is_widening() && carry != 0) Widen(open, row, last);
    return gained;
  }

  bool is_widening() const { return last_word_ + 1 < stride() && !left_margin_; }

  // Sweeps a row, and tells whether it grew.
  [[gnu::always_inline]] bool Grow(int64_t index, Rows& grown) {
    const bool grew = SweepRow(index) != 0;
    grown.top = std::min(grown.top, grew ? index : grown.top);
    grown.bottom = std::max(grown.bottom, grew ? index : grown.bottom);
    return grew;
  }

  bool FirstSweep() {
    const uint64_t* const open = grid_.Row(from_.row);
    uint64_t* const row = reached_ + from_.row * stride();
    row[last_word_] = Flood(open[last_word_], uint64_t{1} << (from_.col & 63), 0);
    Widen(open, row, last_word_);
    while (grown_.bottom < to_.row && SweepRow(grown_.bottom + 1) != 0) ++grown_.bottom;
    while (grown_.top > to_.row && SweepRow(grown_.top - 1) != 0) --grown_.top;
    return true;
  }

  // Only the rows beside those that last grew can grow, and those that a flood runs on into.
  bool NextSweep() {
    const int64_t goal = to_.row;
    const auto [top, bottom] = grown_;
    Rows grown = {grid_.rows, -1};
    for (int64_t i = std::max<int64_t>(top - 1, 0); i < goal; ++i) {
      if (const bool grew = Grow(i, grown); i >= bottom && !grew) break;
    }
    for (int64_t i = std::min(bottom + 1, grid_.rows - 1); i > goal; --i) {
      if (const bool grew = Grow(i, grown); i <= top && !grew) break;
    }
    Grow(goal, grown);
    grown_ = grown;
    return grown.bottom >= 0;
  }

  const Grid grid_;
  const Cell from_, to_;
  uint64_t* reached_;  // Laid out as the grid, with an empty row before and after.
  Rows grown_;         // By the last sweep.
  // What has been reached lies within these words.
  int64_t first_word_ = 0;
  int64_t last_word_;
  int64_t word_limit_;
  bool left_margin_ = false;
};

class DetourSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    if (from.col > to.col) std::swap(from, to);
    meter.Add(DirectRouteWork(from, to));
    if (HasDirectRoute(grid, from, to)) return Manhattan(from, to);
    if (grid.stride() == 1) return DetourSweep<1>(grid, from, to, grid.cols, reached_).Run(meter);
    if (grid.stride() == 2) return DetourSweep<2>(grid, from, to, grid.cols, reached_).Run(meter);
    int64_t margin = 16 + Manhattan(from, to) / 8;
    for (;; margin *= 4) {
      const int64_t length = DetourSweep<0>(grid, from, to, margin, reached_).Run(meter);
      if (length != DetourSweep<0>::kTooNarrow) return length;
    }
  }

 private:
  Scratch<uint64_t> reached_;
};

}  // namespace

Kernel DetourKernel() {
  return {.name = "detour",
          .summary = "floods whole rows towards the goal, one sweep for each detour",
          .scratch_bytes = [](const Task& task) { return 8 * task.grid.word_count(); },
          .make = MakeSearch<DetourSearch>};
}

}  // namespace bitmaze
