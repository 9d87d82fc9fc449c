// Vector operations on bit planes that several kernels share. Highway includes this once for each
// SIMD target.
#if defined(BITMAZE_BIT_PLANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef BITMAZE_BIT_PLANES_INL_H_
#undef BITMAZE_BIT_PLANES_INL_H_
#else
#define BITMAZE_BIT_PLANES_INL_H_
#endif

#include <cstdint>

#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Layouts leave room for this many words in a vector; a narrower target uses the first of them.
inline constexpr int64_t kVectorWords = 4;
using WordTag = hn::CappedTag<uint64_t, kVectorWords>;
using Words = hn::Vec<WordTag>;

HWY_INLINE int64_t WordLanes() { return static_cast<int64_t>(hn::Lanes(WordTag())); }
HWY_INLINE Words NoWords() { return hn::Zero(WordTag()); }
HWY_INLINE Words EachWord(uint64_t bits) { return hn::Set(WordTag(), bits); }
HWY_INLINE Words LoadWords(const uint64_t* words) { return hn::LoadU(WordTag(), words); }
HWY_INLINE void StoreWords(Words bits, uint64_t* words) { hn::StoreU(bits, WordTag(), words); }

HWY_INLINE bool HasBits(Words bits) { return !hn::AllTrue(WordTag(), hn::Eq(bits, NoWords())); }

// Bit i tells whether the mask holds in lane i.
template <class Mask>
HWY_INLINE unsigned LanesOf(Mask mask) {
  uint8_t bits[8];
  hn::StoreMaskBits(WordTag(), mask, bits);
  return bits[0];
}
HWY_INLINE unsigned LanesWithBits(Words bits) {
  return LanesOf(hn::Eq(bits, NoWords())) ^ ((1U << WordLanes()) - 1);
}
HWY_INLINE unsigned LanesWithTopBit(Words bits) {
  const hn::RebindToSigned<WordTag> d;
  return LanesOf(hn::RebindMask(WordTag(), hn::Lt(hn::BitCast(d, bits), hn::Zero(d))));
}

// Addition floods a row towards its high bits, here with column 0 on the left:
//
//   open     .1111.111.
//   entered  ..1.....1.
//   flooded  ..111...1.
template <class Vec>
HWY_INLINE Vec FloodCells(Vec entered, Vec open) {
  const Vec seeds = hn::And(entered, open);
  return hn::Or(hn::AndNot(hn::Add(open, seeds), open), seeds);
}

// The same through doors: bit i of `doors` joins nodes i and i + 1.
template <class Vec>
HWY_INLINE Vec FloodDoors(Vec entered, Vec doors) {
  return hn::Or(hn::Xor(hn::Add(doors, hn::And(entered, doors)), doors), entered);
}

// Adds to each lane's sums its `reached` cells, and those of them with one open neighbour, and with
// three or more. The four sides hold the cells whose neighbour there is open.
template <class Vec>
HWY_INLINE void TallyCells(Vec reached, Vec up, Vec down, Vec left, Vec right, Vec& cells,
                           Vec& dead_ends, Vec& forks) {
  const Vec three = hn::OrAnd(hn::And(hn::And(left, right), hn::Or(up, down)), hn::And(up, down),
                              hn::Or(left, right));
  const Vec one = hn::AndNot(three, hn::Xor(hn::Xor(left, right), hn::Xor(up, down)));
  cells = hn::Add(cells, hn::PopulationCount(reached));
  dead_ends = hn::Add(dead_ends, hn::PopulationCount(hn::And(reached, one)));
  forks = hn::Add(forks, hn::PopulationCount(hn::And(reached, three)));
}

// Swaps the bits of `high` under the mask with those kDistance places up in `low`.
template <int kDistance>
HWY_INLINE void SwapBits(Words& low, Words& high, uint64_t mask) {
  const Words moved = hn::And(hn::Xor(hn::ShiftRight<kDistance>(low), high), EachWord(mask));
  low = hn::Xor(low, hn::ShiftLeft<kDistance>(moved));
  high = hn::Xor(high, moved);
}

// Reverses the bits of each word.
HWY_INLINE Words Mirrored(Words bits) {
#if HWY_TARGET == HWY_SCALAR
  for (int distance = 1; distance < 64; distance *= 2) {
    const Words low = EachWord(UINT64_MAX / ((uint64_t{1} << distance) + 1));
    bits = hn::Or(hn::ShiftLeftSame(hn::And(bits, low), distance),
                  hn::And(hn::ShiftRightSame(bits, distance), low));
  }
  return bits;
#else
  const hn::Repartition<uint8_t, WordTag> d;
  alignas(16) static constexpr uint8_t kNibbles[] = {0, 8, 4, 12, 2, 10, 6, 14,
                                                     1, 9, 5, 13, 3, 11, 7, 15};
  alignas(16) static constexpr uint8_t kBytes[] = {7,  6,  5,  4,  3,  2,  1, 0,
                                                   15, 14, 13, 12, 11, 10, 9, 8};
  const Words nibbles = hn::BitCast(WordTag(), hn::LoadDup128(d, kNibbles));
  const Words low = EachWord(0x0f0f0f0f0f0f0f0f);
  const Words bytes = hn::Or(hn::TableLookupBytes(hn::ShiftLeft<4>(nibbles), hn::And(bits, low)),
                             hn::TableLookupBytes(nibbles, hn::And(hn::ShiftRight<4>(bits), low)));
  return hn::TableLookupBytes(bytes, hn::BitCast(WordTag(), hn::LoadDup128(d, kBytes)));
#endif
}

#if HWY_TARGET != HWY_SCALAR
// Interleaves the bytes of each 128-bit block: `first` gets the low halves.
HWY_INLINE void ZipBytes(Words& first, Words& second) {
  const hn::Repartition<uint8_t, WordTag> d;
  const auto a = hn::BitCast(d, first), b = hn::BitCast(d, second);
  first = hn::BitCast(WordTag(), hn::InterleaveLower(d, a, b));
  second = hn::BitCast(WordTag(), hn::InterleaveUpper(d, a, b));
}

// Stores the first blocks of the two vectors, and their second blocks 128 bytes later.
HWY_INLINE void StoreBlocks(Words first, Words second, uint8_t* bytes) {
  const hn::Repartition<uint8_t, WordTag> d;
  const auto a = hn::BitCast(d, first), b = hn::BitCast(d, second);
  const bool has_two = hn::Lanes(d) > 16;
  hn::StoreU(has_two ? hn::ConcatLowerLower(d, b, a) : a, d, bytes);
  hn::StoreU(has_two ? hn::ConcatUpperUpper(d, b, a) : b, d, bytes + (has_two ? 128 : 16));
}
#endif

using EightPlanes = uint64_t[8][kVectorWords];

// Writes a byte for each bit of a vector. Its bit b comes from plane b.
HWY_INLINE void PlanesToBytes(const EightPlanes& planes, uint8_t* bytes) {
  Words a = LoadWords(planes[0]), b = LoadWords(planes[1]), c = LoadWords(planes[2]),
        d = LoadWords(planes[3]), e = LoadWords(planes[4]), f = LoadWords(planes[5]),
        g = LoadWords(planes[6]), h = LoadWords(planes[7]);
  // Transposes each square of 8x8 bits. Byte n of the i-th vector is then number 8n + i.
  constexpr uint64_t kFours = 0x0f0f0f0f0f0f0f0f, kTwos = 0x3333333333333333,
                     kOnes = 0x5555555555555555;
  SwapBits<4>(a, e, kFours), SwapBits<4>(b, f, kFours);
  SwapBits<4>(c, g, kFours), SwapBits<4>(d, h, kFours);
  SwapBits<2>(a, c, kTwos), SwapBits<2>(b, d, kTwos);
  SwapBits<2>(e, g, kTwos), SwapBits<2>(f, h, kTwos);
  SwapBits<1>(a, b, kOnes), SwapBits<1>(c, d, kOnes);
  SwapBits<1>(e, f, kOnes), SwapBits<1>(g, h, kOnes);
#if HWY_TARGET == HWY_SCALAR
  int i = 0;
  for (const Words eight : {a, b, c, d, e, f, g, h}) {
    for (int n = 0; n < 8; ++n)
      bytes[8 * n + i] = static_cast<uint8_t>(hn::GetLane(eight) >> 8 * n);
    ++i;
  }
#else
  // Three perfect shuffles put the bytes in order.
  ZipBytes(a, e), ZipBytes(b, f), ZipBytes(c, g), ZipBytes(d, h);
  ZipBytes(a, c), ZipBytes(e, g), ZipBytes(b, d), ZipBytes(f, h);
  ZipBytes(a, b), ZipBytes(c, d), ZipBytes(e, f), ZipBytes(g, h);
  StoreBlocks(a, b, bytes), StoreBlocks(c, d, bytes + 32);
  StoreBlocks(e, f, bytes + 64), StoreBlocks(g, h, bytes + 96);
#endif
}

// Searches count their steps in Gray-code planes: a step toggles, in one plane, all that was
// reached before it. After step n, a node that step k reached holds Gray(k) ^ Gray(n).
//
// This gives k in binary, and 0 for the nodes that are not reached. The first `count` planes are in
// use, `pitch` words apart.
HWY_INLINE void DecodeGray(const uint64_t* planes, int64_t pitch, int count, unsigned step,
                           Words reached, EightPlanes& binary) {
  Words sum = NoWords();
  HWY_UNROLL(8)
  for (int bit = 7; bit >= 0; --bit) {
    if (bit < count) sum = hn::Xor(sum, LoadWords(planes + bit * pitch));
    const Words digit = hn::Xor(sum, EachWord(-uint64_t{step >> bit & 1}));
    StoreWords(hn::And(digit, reached), binary[bit]);
  }
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
