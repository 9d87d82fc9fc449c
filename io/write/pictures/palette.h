#pragma once

#include <cstdint>

namespace bitmaze {

struct Rgb {
  uint8_t red, green, blue;
};

// A place in the one palette that the terminal, SVG and PNG share.
using Ink = uint8_t;

inline constexpr Ink kFloorInk = 0;
inline constexpr Ink kWallInk = 1;
inline constexpr Ink kBrokenWallInk = 2;
inline constexpr Ink kRouteInk = 3;
inline constexpr Ink kStartInk = 4;
inline constexpr Ink kGoalInk = 5;
inline constexpr Ink kLeverInk = 6;
inline constexpr Ink kFaultInk = 7;
inline constexpr Ink kPaintedInk = 8;
inline constexpr Ink kFirstLetterInk = 9;
inline constexpr Ink kFirstHeatInk = kFirstLetterInk + 26;
inline constexpr int kHeatInks = 96;
inline constexpr int kInks = kFirstHeatInk + kHeatInks;

// A key and its door share one. `letter` is 0 for a.
constexpr Ink LetterInk(int32_t letter) { return static_cast<Ink>(kFirstLetterInk + letter); }

constexpr Ink HeatInk(int64_t distance, int64_t farthest) {
  return static_cast<Ink>(kFirstHeatInk +
                          (farthest == 0 ? 0 : distance * (kHeatInks - 1) / farthest));
}

Rgb ColourOf(Ink ink);

}  // namespace bitmaze
