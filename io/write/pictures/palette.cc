#include "io/write/pictures/palette.h"

#include <array>
#include <cmath>
#include <span>

namespace bitmaze {
namespace {

// `share` is at least 0 and below 1.
Rgb AlongRamp(std::span<const Rgb> stops, double share) {
  const double place = share * static_cast<double>(stops.size() - 1);
  const auto stop = static_cast<size_t>(place);
  const auto blend = [&](uint8_t Rgb::*part) {
    return static_cast<uint8_t>(std::lround(
        std::lerp(stops[stop].*part, stops[stop + 1].*part, place - static_cast<double>(stop))));
  };
  return {blend(&Rgb::red), blend(&Rgb::green), blend(&Rgb::blue)};
}

}  // namespace

Rgb ColourOf(Ink ink) {
  static constexpr std::array<Rgb, kFirstLetterInk> kNamed = {{
      {255, 255, 255},  // Floor.
      {36, 42, 56},     // Wall.
      {158, 164, 178},  // Broken wall.
      {20, 96, 236},    // Route.
      {16, 150, 72},    // Start.
      {222, 36, 44},    // Goal.
      {200, 124, 0},    // Lever.
      {226, 0, 150},    // Fault.
      {140, 180, 250},  // Painted cell.
  }};
  static constexpr std::array<Rgb, 5> kHues = {
      {{214, 112, 0}, {196, 30, 130}, {110, 60, 210}, {0, 140, 160}, {120, 140, 0}}};
  // Darker all the way, so that it reads without colour vision, and always lighter than a wall.
  static constexpr std::array<Rgb, 5> kHeat = {
      {{255, 246, 190}, {255, 212, 140}, {252, 166, 134}, {226, 134, 172}, {160, 122, 204}}};

  if (ink < kFirstLetterInk) return kNamed[ink];
  // Steps of 7 keep the letters that occur together far apart.
  if (ink < kFirstHeatInk) return AlongRamp(kHues, (ink - kFirstLetterInk) * 7 % 26 / 26.0);
  return AlongRamp(kHeat, (ink - kFirstHeatInk) / double{kHeatInks});
}

}  // namespace bitmaze
