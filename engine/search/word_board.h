// A lattice of up to 8x8 rooms in one word, a byte for each row, searched from both ends.
#pragma once

#include <array>
#include <cstdint>

#include "engine/search/lattice.h"
#include "engine/search/meter.h"
#include "engine/search/task.h"

namespace bitmaze {

class WordBoard {
 public:
  static constexpr int kSide = 8;

  WordBoard(const Grid& grid, Lattice lattice) {
    // Four rows of 16 cells each: those of the rooms, and the doors and rooms under them.
    std::array<uint64_t, 2> here{}, under{};
    const int64_t rows = lattice.Rows(grid);
    const uint64_t* const words = grid.words + lattice.row;
#pragma GCC unroll 8
    for (int row = 0; row < kSide; ++row) {
      const auto field = [&](uint64_t bits) {
        return (bits >> lattice.col & 0x7fff) << row % 4 * 16;
      };
      if (row < rows) here[row / 4] |= field(words[2 * row]);
      if (row + 1 < rows) under[row / 4] |= field(words[2 * row + 1] & words[2 * row + 2]);
    }
    const auto doors = [&](int half) {
      const uint64_t rooms = here[half] & kEvenBits;
      return Unshuffle((rooms & here[half] >> 1 & here[half] >> 2) | (rooms & under[half]) << 1);
    };
    const uint64_t upper = doors(0);
    const uint64_t lower = doors(1);
    right_ = (upper & UINT32_MAX) | lower << 32;
    down_ = upper >> 32 | lower >> 32 << 32;
  }

  int64_t Distance(const RoomLeg& leg, Meter& meter) const {
    uint64_t near = Bit(leg.from[0]) | Bit(leg.from[1]);
    uint64_t far = Bit(leg.to[0]) | Bit(leg.to[1]);
    if ((near & far) != 0) return leg.Length(0);
    for (int64_t rounds = 1;; ++rounds) {
      const uint64_t next_near = Grown(near);
      const uint64_t next_far = Grown(far);
      const bool met = (next_near & next_far) != 0;
      if (met || next_near == near || next_far == far) {
        meter.Add({.rounds = rounds, .words = 2 * rounds});
        return met ? leg.Length(2 * rounds - ((next_near & far) != 0 ? 1 : 0)) : kNoRoute;
      }
      near = next_near;
      far = next_far;
    }
  }

 private:
  static uint64_t Bit(Cell room) { return uint64_t{1} << (kSide * room.row + room.col); }

  uint64_t Grown(uint64_t rooms) const {
    return rooms | (rooms & right_) << 1 | (rooms >> 1 & right_) | (rooms & down_) << kSide |
           (rooms >> kSide & down_);
  }

  uint64_t right_, down_;  // The rooms that have such a door.
};

}  // namespace bitmaze
