// Lengths with eight moves: a bitset frontier that is clipped to the cones of both ends.
//
// With diagonals, t moves reach at most a square of radius t. An attempt allows the route a few
// more moves than a straight line takes, so at level t only the cells in the source's square, and
// in the square from which the target is still in time, can matter. On open ground that is a small
// box that slides from one end to the other. A failed attempt is repeated with a longer allowance.
//
// Each column of words is stored by itself, so a vector is several rows, and no level waits for
// its own stores.

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/search/kernel.h"
#include "engine/search/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/cones.cc"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

// The rows or the columns of a leg.
struct Axis {
  int64_t source, target, size;

  // Those that lie on a route of `moves`.
  std::pair<int64_t, int64_t> Span(int64_t moves) const {
    return {std::max<int64_t>(0, (source + target - moves) / 2),
            std::min(size - 1, (source + target + moves) / 2)};
  }
  // Those that it may have reached after `done` moves, with `left` to go.
  std::pair<int64_t, int64_t> Span(int64_t done, int64_t left) const {
    return {std::max({int64_t{0}, source - done, target - left}),
            std::min({size - 1, source + done, target + left})};
  }
  Axis Within(int64_t first, int64_t last) const {
    return {source - first, target - first, last - first + 1};
  }
};

// Cells of three consecutive words of the same rows, on their way to their neighbours.
HWY_INLINE Words Sideways(Words west, Words here, Words east) {
  return hn::Or(hn::Or3(hn::ShiftRight<63>(west), hn::Add(here, here), hn::ShiftRight<1>(here)),
                hn::ShiftLeft<63>(east));
}

// One level on some rows, from the word `first` to `last`. Returns the bits gained.
template <bool kStrict>
HWY_INLINE Words GrowRows(const uint64_t* open, const uint64_t* before, uint64_t* after,
                          int64_t first, int64_t last, int64_t pitch) {
  Words gained = NoWords();
  if constexpr (kStrict) {
    // A strict diagonal is a step to an open side cell, and then one to a cell beside the other.
    const auto via = [&](int64_t i, int64_t side) HWY_ATTR {
      const auto moved = [&](int64_t at) HWY_ATTR {
        return hn::And(LoadWords(before + at + side), LoadWords(open + at));
      };
      const Words passed = Sideways(moved(i - pitch), moved(i), moved(i + pitch));
      return hn::OrAnd(LoadWords(before + i + side), passed, LoadWords(open + i + side));
    };
    for (int64_t i = first; i <= last; i += pitch) {
      const Words here = LoadWords(before + i);
      const Words beside =
          Sideways(LoadWords(before + i - pitch), here, LoadWords(before + i + pitch));
      const Words now =
          hn::OrAnd(here, hn::Or3(beside, via(i, -1), via(i, 1)), LoadWords(open + i));
      StoreWords(now, after + i);
      gained = hn::Or(gained, hn::Xor(now, here));
    }
    return gained;
  }
  const auto column_at = [&](int64_t i) HWY_ATTR {
    return hn::Or3(LoadWords(before + i - 1), LoadWords(before + i), LoadWords(before + i + 1));
  };
  Words west = NoWords(), column = column_at(first);
  const auto grow = [&](int64_t i, Words east) HWY_ATTR {
    const Words now = hn::And(hn::Or(column, Sideways(west, column, east)), LoadWords(open + i));
    StoreWords(now, after + i);
    gained = hn::Or(gained, hn::Xor(now, LoadWords(before + i)));
    west = column;
    column = east;
  };
  for (int64_t i = first; i < last; i += pitch) grow(i, column_at(i + pitch));
  grow(last, NoWords());
  return gained;
}

// The length if it is at most `most`, or else kNoRoute or kGaveUp. Cells outside a level's box keep
// older sets, which are smaller and so do no harm.
template <bool kStrict>
int64_t Attempt(const Leg& leg, int64_t most, Scratch<uint64_t>& scratch, Meter& meter) {
  const Grid grid = leg.grid;
  const Axis all_rows = {leg.source.row, leg.target.row, grid.rows};
  const Axis all_cols = {leg.source.col, leg.target.col, grid.cols};
  const auto [top, bottom] = all_rows.Span(most + 2);
  const auto [left, right] = all_cols.Span(most + 2);
  const Axis rows = all_rows.Within(top, bottom), cols = all_cols.Within(left & -64, right);
  const int64_t words = WordsPerRow(cols.size);
  const int64_t pitch = (rows.size + 2 * kVectorWords) & -kVectorWords;
  const int64_t plane = (words + 1) * pitch;
  const int64_t size = 3 * plane + pitch + kVectorWords;
  uint64_t* const open = scratch.Reserve(size) + pitch + kVectorWords;
  std::fill_n(open - pitch - kVectorWords, size, 0);
  for (int64_t band = 0; band < rows.size; band += 64) {
    for (int64_t word = 0; word < words; ++word) {
      const uint64_t* from = grid.Row(top + band) + left / 64 + word;
      uint64_t* const to = open + word * pitch;
      HWY_UNROLL(4)
      for (int64_t row = band, end = std::min(band + 64, rows.size); row < end;
           ++row, from += grid.stride()) {
        to[row] = *from;
      }
    }
  }
  uint64_t* before = open + plane;
  uint64_t* after = before + plane;
  before[cols.source / 64 * pitch + rows.source] = uint64_t{1} << cols.source % 64;
  const int64_t target = cols.target / 64 * pitch + rows.target;

  for (int64_t level = 1; level <= most; ++level, std::swap(before, after)) {
    // One more, to hold the cells that this level's come from.
    const auto [first_row, last_row] = rows.Span(level, most - level + 1);
    const auto [first_col, last_col] = cols.Span(level, most - level + 1);
    const int64_t first = first_col / 64 * pitch, last = last_col / 64 * pitch;
    Words gained = NoWords();
    for (int64_t row = first_row & -WordLanes(); row <= last_row; row += WordLanes()) {
      gained =
          hn::Or(gained, GrowRows<kStrict>(open, before, after, first + row, last + row, pitch));
    }
    if ((after[target] >> cols.target % 64 & 1) != 0) return level;
    if (!HasBits(gained)) break;
    const int64_t swept = (last_row - first_row + 8) * (last_col / 64 - first_col / 64 + 1);
    if (!meter.Spend({.rounds = 1, .words = swept})) return kGaveUp;
  }
  return kNoRoute;
}

}  // namespace

int64_t LengthInCones(const Leg& leg, Moves moves, Scratch<uint64_t>& scratch, Meter& meter) {
  const int64_t down = std::abs(leg.source.row - leg.target.row);
  const int64_t across = std::abs(leg.source.col - leg.target.col);
  const int64_t straight = std::max(down, across);
  // A route along a diagonal has no choice of steps, and a strict one loses most of its diagonals.
  const int64_t skew = std::max<int64_t>(0, 2 * std::min(down, across) - straight);
  int64_t spare =
      12 + straight / 24 + (moves == Moves::kEight ? skew / 7 : (straight + 2 * skew) / 5);
  for (;; spare *= 3) {
    const bool is_clipped = spare < 2 * (leg.grid.rows + leg.grid.cols);
    const int64_t most = is_clipped ? straight + spare : leg.grid.cells();
    const int64_t length = moves == Moves::kEight ? Attempt<false>(leg, most, scratch, meter)
                                                  : Attempt<true>(leg, most, scratch, meter);
    if (length != kNoRoute || !is_clipped) return length;
  }
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(LengthInCones);

class ConeSearch final : public Search {
 public:
  void Answer(const Question& question, Legs legs, Arena& /*arena*/, Meter& meter) override {
    for (Leg* leg : legs) {
      leg->length = HWY_DYNAMIC_DISPATCH(LengthInCones)(*leg, question.moves, planes_, meter);
    }
  }

 private:
  Scratch<uint64_t> planes_;
};

}  // namespace

Kernel ConesKernel() {
  return {.name = "cones",
          .summary = "a bitset frontier with diagonals, clipped to where a short route can lie",
          .skills = {.four = 0, .eight = kLengthJob, .eight_strict = kLengthJob},
          .group_cells = [](const Task&) { return int64_t{0}; },
          .make = MakeSearch<ConeSearch>};
}

}  // namespace bitmaze
#endif
