#include "engine/sweep/sweeps.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/sweep/sweeps.cc"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

using Blocks = SkewedGrid::Blocks;

// The neighbours of a block that its gains may let gain in turn.
struct Gains {
  unsigned own, before, after, left, right;  // Each is 0 or 1.

  // Takes the bits gained by the block's first step, by its last, and by any.
  HWY_INLINE Gains(Words first, Words last, Words any) {
    const unsigned tops = LanesWithTopBit(any), bottoms = LanesWithTopBit(hn::ShiftLeft<63>(any));
    const auto last_lane = static_cast<int>(WordLanes() - 1);
    own = HasBits(any) ? 1 : 0;
    before = (HasBits(first) ? 1 : 0) | (bottoms > 1 ? 1 : 0);
    after = (HasBits(last) ? 1 : 0) | ((tops & ~(1U << last_lane)) != 0 ? 1 : 0);
    left = bottoms & 1;
    right = tops >> last_lane;
  }
};

HWY_INLINE void Mark(uint64_t* due, int64_t bit, uint64_t flag) {
  due[bit >> 6] |= flag << (bit & 63);
}

// Blocks below and right of a gain get their turn in this sweep, and the others in the next.
template <class SweepBlock>
HWY_INLINE int64_t SweepDueBlocks(const Blocks blocks, SweepBlock sweep_block) {
  int64_t visited = 0;
  for (int64_t word = 0; word < blocks.due_words; ++word) {
    while (blocks.due[word] != 0) {
      int64_t bit = 64 * word + std::countr_zero(blocks.due[word]);
      // The run of due blocks from here is followed by a branch, so that they overlap in the CPU.
      for (bool goes_on = true; goes_on; ++bit) {
        ClearBit(blocks.due, bit);
        const int64_t block = bit - blocks.spare;
        if (static_cast<uint64_t>(block) >= static_cast<uint64_t>(blocks.count)) break;
        const Gains gains = sweep_block(blocks.first_index[block]);
        ++visited;
        Mark(blocks.due_next, bit, gains.own);
        Mark(blocks.due_next, bit - 1, gains.before);
        Mark(blocks.due_next, bit - blocks.beside(), gains.left);
        Mark(blocks.due, bit + blocks.beside(), gains.right);
        goes_on = (gains.after | (blocks.due[(bit + 1) >> 6] >> ((bit + 1) & 63) & 1)) != 0;
      }
    }
  }
  return visited;
}

// Takes the nodes above and left as they are now, and the others as they were a sweep ago.
template <bool kFirst, bool kOdd>
HWY_INLINE Gains SweepBlock(const SkewedPlanes& planes, int64_t i) {
  const int64_t pitch = planes.pitch, west = -planes.next_word;
  const uint64_t *across = planes.across + i, *up = planes.up + i;
  uint64_t *row = planes.reached + i, *odd = planes.odd + i;
  Words above = LoadWords(row - pitch), first = NoWords(), gained = first, any = first;
  HWY_UNROLL(8)
  for (int step = 0; step < kBlockSteps; ++step) {
    const Words doors = LoadWords(across), before = LoadWords(row);
    Words entered = hn::Or(
        before, hn::ShiftRight<63>(hn::And(LoadWords(row + west), LoadWords(across + west))));
    if constexpr (!kFirst) {
      const Words back =
          hn::Or(hn::ShiftRight<1>(before), hn::ShiftLeft<63>(LoadWords(row - west)));
      entered =
          hn::OrAnd(hn::OrAnd(entered, back, doors), LoadWords(row + pitch), LoadWords(up + pitch));
    }
    above = FloodDoors(hn::OrAnd(entered, above, LoadWords(up)), doors);
    StoreWords(above, row);
    gained = kFirst ? above : hn::Xor(above, before);
    if constexpr (kOdd) StoreWords(hn::Or(LoadWords(odd), gained), odd);
    if (step == 0) first = gained;
    any = hn::Or(any, gained);
    across += pitch, up += pitch, row += pitch, odd += pitch;
  }
  return {first, gained, any};
}

// Plane j is entered from itself by open ways, and from plane j - 1 by any way. All beyond the grid
// counts as wall, since a route that is pressed into the grid gets no worse.
template <bool kFirst, bool kDoors>
HWY_INLINE Gains SweepBlockWithBreaks(const SkewedPlanes& planes, int64_t i, int64_t breaks) {
  const int64_t pitch = planes.pitch, west = -planes.next_word;
  Words first = NoWords(), gained = first, any = first;
  for (int step = 0; step < kBlockSteps; ++step, i += pitch) {
    const Words open = LoadWords(planes.across + i);
    const Words up = LoadWords(planes.up + i), down = LoadWords(planes.up + i + pitch);
    const Words from_west = hn::ShiftRight<63>(LoadWords(planes.across + i + west));
    Words broken = gained = NoWords();
    uint64_t* row = planes.reached + i;
    // The last plane has no next one to break into.
    const auto sweep_plane = [&](auto has_next) HWY_ATTR {
      const Words before = LoadWords(row), above = LoadWords(row - pitch);
      const Words carried = hn::ShiftRight<63>(LoadWords(row + west));
      const Words below = kFirst ? NoWords() : LoadWords(row + pitch);
      const Words back =
          kFirst ? NoWords()
                 : hn::Or(hn::ShiftRight<1>(before), hn::ShiftLeft<63>(LoadWords(row - west)));
      const Words beside = hn::Or3(hn::Or3(before, back, below), carried, above);
      Words now = hn::Or(before, broken);
      if constexpr (kDoors) {
        now = hn::OrAnd(hn::OrAnd(hn::OrAnd(now, back, open), below, down), carried, from_west);
        now = FloodDoors(hn::OrAnd(now, above, up), open);
      } else {
        now = FloodCells(hn::Or(now, beside), hn::Or(now, open));
      }
      StoreWords(now, row);
      gained = hn::Or(gained, hn::Xor(now, before));
      if constexpr (has_next) broken = hn::Or(beside, hn::Add(now, now));
    };
    sweep_plane(std::true_type());
    for (int64_t left = breaks; row += planes.next_plane, left > 1; --left)
      sweep_plane(std::true_type());
    sweep_plane(std::false_type());
    if (kFirst) gained = LoadWords(row);
    if (step == 0) first = gained;
    any = hn::Or(any, gained);
  }
  return {first, gained, any};
}

// An addition fills to the right, and shifts go three nodes to the left.
template <bool kDown>
HWY_INLINE Gains FloodBlock(const SkewedPlanes& planes, int64_t i) {
  const int64_t pitch = kDown ? planes.pitch : -planes.pitch, west = -planes.next_word;
  i += kDown ? 0 : (kBlockSteps - 1) * planes.pitch;
  const uint64_t *across = planes.across + i, *behind = planes.up + i + (kDown ? 0 : planes.pitch);
  uint64_t* row = planes.reached + i;
  Words last = LoadWords(row - pitch), first = NoWords(), gained = first, any = first;
  HWY_UNROLL(8)
  for (int step = 0; step < kBlockSteps; ++step) {
    const Words doors = LoadWords(across), before = LoadWords(row);
    Words set = hn::OrAnd(before, LoadWords(row + pitch), LoadWords(behind + pitch));
    set = hn::Or(set, hn::ShiftRight<63>(hn::And(LoadWords(row + west), LoadWords(across + west))));
    set = hn::OrAnd(set, hn::ShiftLeft<63>(LoadWords(row - west)), doors);
    set = hn::OrAnd(set, last, LoadWords(behind));
    const Words filled = FloodDoors(set, doors);
    set = hn::OrAnd(set, hn::ShiftRight<1>(set), doors);
    last = hn::OrAnd(hn::Or(set, filled), hn::ShiftRight<2>(set),
                     hn::And(doors, hn::ShiftRight<1>(doors)));
    StoreWords(last, row);
    gained = hn::Xor(last, before);
    if (step == 0) first = gained;
    any = hn::Or(any, gained);
    across += pitch, behind += pitch, row += pitch;
  }
  return kDown ? Gains(first, gained, any) : Gains(gained, first, any);
}

template <bool kDown>
HWY_INLINE int64_t FloodPass(const SkewedPlanes& planes, const Blocks blocks) {
  int64_t visited = 0;
  for (int64_t i = 0; i < blocks.due_words; ++i) {
    const int64_t word = kDown ? i : blocks.due_words - 1 - i;
    for (uint64_t ahead = UINT64_MAX, due = 0; (due = blocks.due[word] & ahead) != 0;) {
      const int low = kDown ? std::countr_zero(due) : 63 - std::countl_zero(due);
      ahead = kDown ? ~uint64_t{1} << low : (uint64_t{1} << low) - 1;
      const int64_t bit = 64 * word + low;
      ClearBit(blocks.due, bit);
      const int64_t block = bit - blocks.spare;
      if (static_cast<uint64_t>(block) >= static_cast<uint64_t>(blocks.count)) continue;
      const Gains gains = FloodBlock<kDown>(planes, blocks.first_index[block]);
      ++visited;
      Mark(blocks.due, bit, gains.own);
      Mark(blocks.due, bit - 1, gains.before);
      Mark(blocks.due, bit + 1, gains.after);
      Mark(blocks.due, bit - blocks.beside(), gains.left);
      Mark(blocks.due, bit + blocks.beside(), gains.right);
    }
  }
  return visited;
}

}  // namespace

int64_t CountLanes() { return WordLanes(); }

void MirrorEach(uint64_t* words, int64_t count) {
  for (int64_t i = 0; i < count; i += WordLanes()) {
    StoreWords(Mirrored(LoadWords(words + i)), words + i);
  }
}

int64_t CountEach(const uint64_t* words, int64_t count) {
  int64_t bits = 0;
  for (int64_t i = 0; i < count; ++i) bits += static_cast<int64_t>(hwy::PopCount(words[i]));
  return bits;
}

int64_t SweepPlain(const SkewedPlanes planes, const Blocks& blocks, int64_t sweep) {
  const auto run = [&](auto is_first, auto is_odd) HWY_ATTR {
    return SweepDueBlocks(
        blocks, [&](int64_t i) HWY_ATTR { return SweepBlock<is_first, is_odd>(planes, i); });
  };
  if (sweep == 0) return run(std::true_type(), std::false_type());
  return sweep % 2 == 1 ? run(std::false_type(), std::true_type())
                        : run(std::false_type(), std::false_type());
}

int64_t SweepBreaking(const SkewedPlanes planes, const Blocks& blocks, int64_t sweep,
                      int64_t breaks, bool has_doors) {
  const auto run = [&](auto is_first, auto by_doors) HWY_ATTR {
    return SweepDueBlocks(blocks, [&](int64_t i) HWY_ATTR {
      return SweepBlockWithBreaks<is_first, by_doors>(planes, i, breaks);
    });
  };
  const auto run_sweep = [&](auto by_doors) HWY_ATTR {
    return sweep == 0 ? run(std::true_type(), by_doors) : run(std::false_type(), by_doors);
  };
  return has_doors ? run_sweep(std::true_type()) : run_sweep(std::false_type());
}

int64_t FloodUpAndDown(const SkewedPlanes planes, const Blocks& blocks) {
  const int64_t visited = FloodPass<false>(planes, blocks);
  return visited + FloodPass<true>(planes, blocks);
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(CountLanes);
HWY_EXPORT(MirrorEach);
HWY_EXPORT(CountEach);
HWY_EXPORT(SweepPlain);
HWY_EXPORT(SweepBreaking);
HWY_EXPORT(FloodUpAndDown);

int64_t SweepLanes() { return HWY_DYNAMIC_DISPATCH(CountLanes)(); }

void MirrorWords(uint64_t* words, int64_t count) { HWY_DYNAMIC_DISPATCH(MirrorEach)(words, count); }

int64_t CountBits(const uint64_t* words, int64_t count) {
  return HWY_DYNAMIC_DISPATCH(CountEach)(words, count);
}

int64_t SweepOnce(const SkewedPlanes& planes, const SkewedGrid::Blocks& blocks, int64_t sweep) {
  return HWY_DYNAMIC_DISPATCH(SweepPlain)(planes, blocks, sweep);
}

int64_t SweepWithBreaks(const SkewedPlanes& planes, const SkewedGrid::Blocks& blocks, int64_t sweep,
                        int64_t breaks, bool has_doors) {
  return HWY_DYNAMIC_DISPATCH(SweepBreaking)(planes, blocks, sweep, breaks, has_doors);
}

int64_t FloodOnce(const SkewedPlanes& planes, const SkewedGrid::Blocks& blocks) {
  return HWY_DYNAMIC_DISPATCH(FloodUpAndDown)(planes, blocks);
}

}  // namespace bitmaze
#endif
