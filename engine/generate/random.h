#pragma once

#include <cstdint>

namespace bitmaze {

// A probability in 65,536ths, so that no draw depends on floating point.
struct Chance {
  static constexpr int kBits = 16;
  static constexpr uint32_t kCertain = uint32_t{1} << kBits;

  uint32_t parts = 0;
};

// SplitMix64. The draws are defined here because those of <random> and Abseil differ between
// libraries, and a seed must give the same maze everywhere, for ever.
class MazeRandom {
 public:
  MazeRandom(uint64_t seed, uint64_t stream) : state_(Mix(Mix(seed + kGamma) + stream)) {}

  uint64_t Next() { return Mix(state_ += kGamma); }

  // From 0 to bound - 1; the bias is under bound / 2^64.
  int64_t Below(int64_t bound) {
    return static_cast<int64_t>((static_cast<__uint128_t>(Next()) * bound) >> 64);
  }

  bool Happens(Chance chance) { return (Next() >> (64 - Chance::kBits)) < chance.parts; }

  // 64 independent bits, each set with this chance. From its lowest binary digit up, a 1 takes the
  // chance p so far to (1 + p) / 2, and a 0 to p / 2.
  uint64_t Bits(Chance chance) {
    if (chance.parts >= Chance::kCertain) return ~uint64_t{0};
    uint64_t bits = 0;
    for (uint32_t digit = chance.parts & -chance.parts; digit != 0 && digit < Chance::kCertain;
         digit <<= 1) {
      bits = (chance.parts & digit) != 0 ? bits | Next() : bits & Next();
    }
    return bits;
  }

 private:
  static constexpr uint64_t kGamma = 0x9e3779b97f4a7c15;

  static constexpr uint64_t Mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  uint64_t state_;
};

}  // namespace bitmaze
