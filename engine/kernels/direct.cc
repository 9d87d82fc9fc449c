// Routes with no detour, which most mazes with scattered walls have. Such a route stays in the box
// between its ends and makes only two kinds of move, so it needs no search.

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "engine/routes/rooms.h"
#include "engine/search/kernel.h"
#include "engine/search/padded_bits.h"
#include "engine/search/scratch.h"
#include "engine/search/shortcuts.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/direct.cc"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

constexpr int64_t kMostDirectSteps = 67;  // The count of their orders fits 64 bits.

// A leg's box, from its left end.
struct Box {
  Box() = default;
  explicit Box(const Leg& leg) {
    from_source = leg.source.col <= leg.target.col;
    const Cell left = from_source ? leg.source : leg.target;
    const Cell right = from_source ? leg.target : leg.source;
    words = leg.grid.Row(left.row) + (left.col >> 6);
    step = left.row <= right.row ? leg.grid.stride() : -leg.grid.stride();
    rows = std::abs(right.row - left.row) + 1;
    first_bit = left.col & 63;
    last_bit = right.col - (left.col & -64);
  }

  int64_t length() const { return rows - 1 + last_bit - first_bit; }

  const uint64_t* words;
  int64_t step;  // To the next row.
  int64_t rows, first_bit, last_bit;
  bool from_source;
};

// Floods each row from the one before. False if the right end is not reached.
template <bool kOneWord>
HWY_INLINE bool FloodBox(const Box box, uint64_t* reached) {
  const int64_t stride = kOneWord ? 1 : box.last_bit / 64 + 1;
  std::fill_n(reached - stride, stride, 0);
  uint64_t any = reached[-stride] = uint64_t{1} << box.first_bit;
  const uint64_t* open = box.words;
  for (int64_t left = box.rows; left > 0 && any != 0; --left, open += box.step, reached += stride) {
    const uint64_t above = std::exchange(any, 0);
    for (uint64_t word = 0, carry = 0; word < static_cast<uint64_t>(stride); ++word) {
      const uint64_t seeds = (kOneWord ? above : (reached - stride)[word]) & open[word];
      any |= reached[word] = (open[word] & ~(open[word] + seeds + carry)) | seeds;
      carry = reached[word] >> 63;
    }
  }
  return any != 0 && TestBit(reached - stride, box.last_bit);
}

// The highest bit at or below `bit` that is set in the row, or in its complement; or -1.
template <bool kOneWord>
HWY_INLINE int64_t LastBit(const uint64_t* row, int64_t bit, uint64_t flip) {
  int64_t word = kOneWord ? 0 : bit >> 6;
  uint64_t bits = (row[word] ^ flip) << (~bit & 63);
  for (; !kOneWord && bits == 0 && word > 0; bits = row[--word] ^ flip) bit = 64 * word - 1;
  return bits == 0 ? -1 : bit - std::countl_zero(bits);
}

// Such paths never cross, so the first is the outermost on one side, whichever end it is walked
// from.
template <bool kOneWord>
HWY_INLINE void TraceBox(const Box box, const uint64_t* reached, const Order& order, Leg& leg,
                         Arena& arena) {
  const int64_t stride = kOneWord ? 1 : box.last_bit / 64 + 1;
  const Step vertical = leg.source.row < leg.target.row ? Step::kUp : Step::kDown;
  const Step sideways = box.from_source ? Step::kLeft : Step::kRight;
  const bool climbs_early = Prefers(order, vertical, sideways) == box.from_source;
  Step* const steps = arena.Allocate<Step>(leg.length);
  std::memset(steps, static_cast<int>(sideways), leg.length);
  leg.path = {steps, static_cast<size_t>(leg.length)};
  Step* const origin =
      box.from_source ? steps + leg.length + box.first_bit : steps - 1 - box.first_bit;
  const int64_t sign = box.from_source ? -1 : 1;
  int64_t bit = box.last_bit;
  for (int64_t row = box.rows - 1; row > 0; --row) {
    bit = climbs_early ? LastBit<kOneWord>(reached + (row - 1) * stride, bit, 0)
                       : LastBit<kOneWord>(reached + row * stride, bit, UINT64_MAX) + 1;
    origin[sign * (row + bit)] = vertical;
  }
}

// Counts the paths of up to two vectors of boxes. The count at a cell is the sum of those above it
// and left of it, and its bit of the grid, shifted to the top, selects that sum.
HWY_INLINE void CountInBoxes(std::span<Leg* const> legs, Arena& arena) {
  const hn::RebindToSigned<WordTag> with_sign;
  constexpr int64_t kSlots = 2 * kVectorWords;
  alignas(32) uint64_t open[kMostDirectSteps + 1][kSlots];
  alignas(32) uint64_t counts[64][kSlots];
  Box boxes[kSlots];
  int64_t rows = 0, cols = 0;
  for (size_t i = 0; i < legs.size(); ++i) {
    boxes[i] = Box(*legs[i]);
    rows = std::max(rows, boxes[i].rows);
    cols = std::max(cols, boxes[i].last_bit - boxes[i].first_bit + 1);
  }
  std::memset(open, 0, rows * sizeof open[0]);
  std::memset(counts, 0, cols * sizeof counts[0]);
  // Each box goes from its right end, and is moved down so that all of them end in the last row.
  uint64_t starts[kMostDirectSteps + 1] = {};
  for (size_t i = 0; i < legs.size(); ++i) {
    const Box box = boxes[i];
    starts[rows - box.rows] |= uint64_t{1} << i;
    for (int64_t row = 0; row < box.rows; ++row) {
      open[rows - 1 - row][i] = box.words[row * box.step] << (63 - box.last_bit);
    }
  }
  for (int64_t row = 0; row < rows; ++row) {
    for (uint64_t slots = starts[row]; slots != 0; slots &= slots - 1)
      counts[0][std::countr_zero(slots)] = 1;
    Words low = LoadWords(open[row]), high = LoadWords(open[row] + WordLanes());
    Words low_sum = NoWords(), high_sum = low_sum;
    const auto add = [&](Words& bits, Words& sum, uint64_t* above) HWY_ATTR {
      const Words is_open =
          hn::BitCast(WordTag(), hn::BroadcastSignBit(hn::BitCast(with_sign, bits)));
      sum = hn::And(hn::Add(sum, LoadWords(above)), is_open);
      StoreWords(sum, above);
      bits = hn::Add(bits, bits);
    };
    HWY_UNROLL(4)
    for (int64_t col = 0; col < cols; ++col) {
      add(low, low_sum, counts[col]);
      add(high, high_sum, counts[col] + WordLanes());
    }
  }
  for (size_t i = 0; i < legs.size(); ++i) {
    const mp_limb_t count = counts[boxes[i].last_bit - boxes[i].first_bit][i];
    legs[i]->length = count == 0 ? kGaveUp : boxes[i].length();
    legs[i]->count = {arena.New(count), 1};
  }
}

}  // namespace

void AnswerDirectly(const Question& question, Legs legs, Scratch<uint64_t>& scratch, Arena& arena,
                    Meter& meter) {
  Leg* counted[2 * kVectorWords];
  size_t count = 0;
  for (Leg* leg : legs) {
    const Box box(*leg);
    const int64_t stride = box.last_bit / 64 + 1;
    meter.Add({.rounds = 1, .words = box.rows * stride});
    if (question.Wants(kCountJob) && (stride > 1 || box.length() > kMostDirectSteps)) continue;
    if (question.Wants(kPathJob)) {
      uint64_t* const reached = scratch.Reserve((box.rows + 1) * stride) + stride;
      if (!(stride == 1 ? FloodBox<true>(box, reached) : FloodBox<false>(box, reached))) continue;
      leg->length = box.length();
      stride == 1 ? TraceBox<true>(box, reached, question.order, *leg, arena)
                  : TraceBox<false>(box, reached, question.order, *leg, arena);
    }
    if (!question.Wants(kCountJob)) continue;
    counted[count++] = leg;
    if (count == static_cast<size_t>(2 * WordLanes()))
      CountInBoxes({counted, std::exchange(count, 0)}, arena);
  }
  if (count > 0) CountInBoxes({counted, count}, arena);
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(AnswerDirectly);

class DirectSearch final : public Search {
 public:
  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    if (question.Wants(kPathJob | kCountJob)) {
      return HWY_DYNAMIC_DISPATCH(AnswerDirectly)(question, legs, reached_, arena, meter);
    }
    for (Leg* leg : legs) {
      meter.Add(DirectRouteWork(leg->source, leg->target));
      if (HasDirectRoute(leg->grid, leg->source, leg->target))
        leg->length = Manhattan(leg->source, leg->target);
    }
  }

 private:
  Scratch<uint64_t> reached_;
};

}  // namespace

Kernel DirectKernel() {
  return {.name = "direct",
          .summary = "one flood of the box between the ends, for a route with no detour",
          .skills = {.four = kPathJob | kCountJob, .breaks = kLengthJob},
          .accepts_text = "mazes that have such a route; counts of up to 67 steps within a word",
          .group_cells = [](const Task&) { return int64_t{1} << 17; },
          .make = MakeSearch<DirectSearch>};
}

}  // namespace bitmaze
#endif
