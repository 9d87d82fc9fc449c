// A step always changes a cell's colour on a chessboard, so a level of a search has one colour, and
// two rows of one colour interleave in 32 bits: a level of a 32 x 32 grid is one 512-bit vector.
//
// The search runs from the goal and keeps bit 1 of each distance, its phase. With the colour, that
// tells a nearer neighbour from a farther one. Every cell then chooses its step at once, and the
// walk from the start is one load a step.
#include "engine/answers/small_tracer.h"

#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/answers/small_tracer.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kPairs = kSmallSide / 2;
constexpr size_t kCells = size_t{kSmallSide} * kSmallSide;
constexpr int kRoundsBetweenChecks = 8;

using PairTag = hn::CappedTag<uint32_t, kPairs>;
using Pairs = hn::Vec<PairTag>;

// Cells of one colour. Word p holds those of rows 2p and 2p + 1.
struct alignas(64) Half {
  uint32_t words[kPairs];
};

// Bit rows, with room for a wide load from the last.
struct alignas(64) Rows {
  uint32_t words[kSmallSide + 2];
};

// "Even" cells have the goal's colour, and so an even distance.
struct Colours {
  Half even, odd;
};

HWY_INLINE Pairs At(const Half& half, size_t i) { return hn::Load(PairTag(), half.words + i); }
HWY_INLINE void Put(Pairs pairs, Half& half, size_t i) {
  hn::Store(pairs, PairTag(), half.words + i);
}
HWY_INLINE Pairs Blend(Pairs mask, Pairs set, Pairs clear) {
  return hn::Or(hn::And(mask, set), hn::AndNot(mask, clear));
}

// For each lane of the vector at `i`: the pair of rows below it, or above it. Past the grid's edge
// it is some other pair.
template <bool kBelow>
HWY_INLINE Pairs Beside(const Half& half, size_t i) {
  const PairTag d;
  const size_t lanes = hn::Lanes(d);
  const Pairs last = hn::Set(d, lanes - 1);
  const auto turn = hn::IndicesFromVec(d, hn::And(hn::Iota(d, kBelow ? 1 : lanes - 1), last));
  const Pairs turned = hn::TableLookupLanes(At(half, i), turn);
  const size_t other = kBelow ? i + lanes : i - lanes;  // Wraps around before the first.
  if (other >= kPairs) return turned;
  return hn::IfThenElse(hn::Eq(hn::Iota(d, 0), kBelow ? last : hn::Zero(d)),
                        hn::TableLookupLanes(At(half, other), turn), turned);
}

// The cells whose neighbour below, or above, is in another pair of rows. `upper` is the columns
// that their colour has in even rows.
template <bool kBelow>
HWY_INLINE Pairs Facing(Pairs upper, size_t i) {
  const PairTag d;
  const auto at_edge = hn::Eq(hn::Iota(d, i), hn::Set(d, kBelow ? kPairs - 1 : 0));
  return hn::IfThenZeroElse(at_edge, kBelow ? hn::Not(upper) : upper);
}

// The open cells of one colour, and those of them that each other pair of rows can enter. Masking
// them beforehand keeps it off the chain of dependent instructions.
struct Gates {
  HWY_INLINE Gates(const Half& cells, Pairs upper) : open(cells) {
    for (size_t i = 0; i < kPairs; i += hn::Lanes(PairTag())) {
      Put(hn::And(At(open, i), Facing<false>(upper, i)), above, i);
      Put(hn::And(At(open, i), Facing<true>(upper, i)), below, i);
    }
  }

  Half open, above, below;
};

HWY_INLINE void Spread(const Half& from, const Gates& gates, Half& to) {
  HWY_UNROLL(4)
  for (size_t i = 0; i < kPairs; i += hn::Lanes(PairTag())) {
    const Pairs here = At(from, i);
    Pairs next =
        hn::And(hn::Or3(here, hn::Add(here, here), hn::ShiftRight<1>(here)), At(gates.open, i));
    next = hn::OrAnd(next, Beside<false>(from, i), At(gates.above, i));
    Put(hn::OrAnd(next, Beside<true>(from, i), At(gates.below, i)), to, i);
  }
}

HWY_INLINE bool Meet(const Half& a, const Half& b) {
  const PairTag d;
  Pairs both = hn::Zero(d);
  HWY_UNROLL(4)
  for (size_t i = 0; i < kPairs; i += hn::Lanes(d)) both = hn::OrAnd(both, At(a, i), At(b, i));
  return !hn::AllTrue(d, hn::Eq(both, hn::Zero(d)));
}

HWY_INLINE void Toggle(const Half& cells, Half& half) {
  HWY_UNROLL(4)
  for (size_t i = 0; i < kPairs; i += hn::Lanes(PairTag())) {
    Put(hn::Xor(At(half, i), At(cells, i)), half, i);
  }
}

HWY_INLINE Half Only(Cell cell) {
  const PairTag d;
  Half half;
  for (size_t i = 0; i < kPairs; i += hn::Lanes(d)) {
    const auto is_pair = hn::Eq(hn::Iota(d, i), hn::Set(d, cell.row / 2));
    Put(hn::IfThenElseZero(is_pair, hn::Set(d, uint32_t{1} << cell.col)), half, i);
  }
  return half;
}

HWY_INLINE Colours ReadColours(const Grid& grid, Pairs even_columns) {
  Rows rows = {};
  for (int64_t row = 0; row < grid.rows; ++row) rows.words[row] = grid.words[row];
  Colours open;
  for (size_t i = 0; i < kPairs; i += hn::Lanes(PairTag())) {
    Pairs upper;
    Pairs lower;
    hn::LoadInterleaved2(PairTag(), rows.words + 2 * i, upper, lower);
    Put(Blend(even_columns, upper, lower), open.even, i);
    Put(Blend(even_columns, lower, upper), open.odd, i);
  }
  return open;
}

// After round k, the cells at distances up to 2k + 1 have been reached. A cell toggles its phase in
// every round from the one that reaches it, so all phases may be the complement of the true bit.
HWY_INLINE bool Search(const Grid& grid, Cell from, Cell to, Pairs even_columns, Colours& reached,
                       Colours& phase) {
  const Colours open = ReadColours(grid, even_columns);
  const Gates even_gates(open.even, even_columns);
  const Gates odd_gates(open.odd, hn::Not(even_columns));
  const bool from_is_even = (from.row + from.col + to.row + to.col) % 2 == 0;
  const Half start = Only(from);
  Half earlier = {};
  reached.even = Only(to);
  phase = {};
  for (int round = 1;; ++round) {
    Spread(reached.even, odd_gates, reached.odd);
    Toggle(reached.even, phase.even);
    Toggle(reached.odd, phase.odd);
    if (from_is_even ? Meet(reached.even, start) : Meet(reached.odd, start)) return true;
    if (round % kRoundsBetweenChecks == 0) {
      Toggle(reached.odd, earlier);
      if (!Meet(earlier, earlier)) return false;
      earlier = reached.odd;
    }
    Spread(reached.odd, even_gates, reached.even);
  }
}

// For each cell of one colour: the bit that its neighbour by `step` has in `others`.
HWY_INLINE Pairs Across(const Half& others, size_t i, Step step, Pairs upper) {
  const Pairs here = At(others, i);
  if (step == Step::kLeft) return hn::Add(here, here);
  if (step == Step::kRight) return hn::ShiftRight<1>(here);
  if (step == Step::kDown) {
    return hn::OrAnd(hn::And(upper, here), Beside<true>(others, i), Facing<true>(upper, i));
  }
  return hn::OrAnd(hn::AndNot(upper, here), Beside<false>(others, i), Facing<false>(upper, i));
}

// The cells from which `step` leads nearer to the goal: an odd cell to one of the same phase, and
// an even cell to one of the other.
HWY_INLINE void FindNearer(const Colours& reached, const Colours& phase, Pairs even_columns,
                           Step step, Rows& nearer) {
  const Pairs odd_columns = hn::Not(even_columns);
  for (size_t i = 0; i < kPairs; i += hn::Lanes(PairTag())) {
    const Pairs even = hn::And(hn::Xor(At(phase.even, i), Across(phase.odd, i, step, even_columns)),
                               Across(reached.odd, i, step, even_columns));
    const Pairs odd =
        hn::AndNot(hn::Xor(At(phase.odd, i), Across(phase.even, i, step, odd_columns)),
                   Across(reached.even, i, step, odd_columns));
    hn::StoreInterleaved2(Blend(even_columns, even, odd), Blend(even_columns, odd, even), PairTag(),
                          nearer.words + 2 * i);
  }
}

constexpr int8_t JumpOf(Step step) {
  const Cell offset = After({}, step);
  return static_cast<int8_t>(kSmallSide * offset.row + offset.col);
}

constexpr std::array<Step, 256> kStepOfJump = [] {
  std::array<Step, 256> steps{};
  for (const Step step : kDefaultOrder) steps[static_cast<uint8_t>(JumpOf(step))] = step;
  return steps;
}();

// Gives each cell the jump of its most preferred step that leads nearer; where none of the first
// three does, the last one must.
HWY_INLINE void ChooseJumps(const std::array<Rows, 3>& nearer, const Order& order, int8_t* jumps) {
  static_assert(std::endian::native == std::endian::little, "rows are read as one string of bits");
  const hn::CappedTag<int8_t, 64> d;
  const std::array<int8_t, 4> jump_of = {JumpOf(order[0]), JumpOf(order[1]), JumpOf(order[2]),
                                         JumpOf(order[3])};
  for (size_t i = 0; i < kCells; i += hn::Lanes(d)) {
    auto jump = hn::Set(d, jump_of[3]);
    HWY_UNROLL(3)
    for (int rank = 2; rank >= 0; --rank) {
      uint64_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const char*>(nearer[rank].words) + i / 8, sizeof(bits));
      bits >>= i % 8;
      const auto leads = hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&bits));
      jump = hn::IfThenElse(leads, hn::Set(d, jump_of[rank]), jump);
    }
    hn::Store(jump, d, jumps + i);
  }
}

}  // namespace

bool TraceSmallGrid(const Grid& grid, Cell from, Cell to, const Order& order,
                    std::vector<Step>& steps) {
  const Pairs even_columns = hn::Set(PairTag(), uint32_t{0x55555555} << ((to.row + to.col) % 2));
  Colours reached;
  Colours phase;
  if (!Search(grid, from, to, even_columns, reached, phase)) return false;
  std::array<Rows, 3> nearer;
  for (size_t rank = 0; rank < nearer.size(); ++rank) {
    nearer[rank].words[kSmallSide] = nearer[rank].words[kSmallSide + 1] = 0;
    FindNearer(reached, phase, even_columns, order[rank], nearer[rank]);
  }
  alignas(64) std::array<int8_t, kCells> jumps;
  ChooseJumps(nearer, order, jumps.data());

  std::array<Step, kCells> walked;
  Step* out = walked.data();
  const int8_t* const goal = &jumps[kSmallSide * to.row + to.col];
  for (const int8_t* at = &jumps[kSmallSide * from.row + from.col]; at != goal;) {
    const int8_t jump = *at;
    at += jump;
    *out++ = kStepOfJump[static_cast<uint8_t>(jump)];
  }
  steps.insert(steps.end(), walked.data(), out);
  return true;
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(TraceSmallGrid);

bool TraceSmall(const Grid& grid, Cell from, Cell to, const Order& order,
                std::vector<Step>& steps) {
  return HWY_DYNAMIC_DISPATCH(TraceSmallGrid)(grid, from, to, order, steps);
}

}  // namespace bitmaze
#endif
