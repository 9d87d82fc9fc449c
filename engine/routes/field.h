// Writes the distances of a grid's cells from those of its rooms.
#pragma once

#include <cstdint>

#include "engine/search/leg.h"

namespace bitmaze {

// The moves from the source to each room, or -1. The rooms just beyond each side must read -1, and
// kSlack more after each row may be read.
struct RoomMoves {
  static constexpr int64_t kSlack = 16;

  const int32_t* first = nullptr;
  int64_t pitch = 0;
};

// Fills the leg's field, and sets its length from it.
void WriteField(Leg& leg, Lattice lattice, RoomMoves moves);

inline int64_t LengthInField(const Leg& leg) {
  static_assert(kNoDistance == kNoRoute);
  return leg.field[leg.target.row * leg.grid.cols + leg.target.col];
}

}  // namespace bitmaze
