// The door-table queue, from both ends.
//
// A room is a byte of doors. Taking it from the queue replaces the byte with the mark of the end
// that got there, and one vector store pushes all its children.
#pragma once

#include <array>
#include <cstdint>

#include "engine/search/door_planes.h"
#include "engine/search/lattice.h"
#include "engine/search/scratch.h"

namespace bitmaze {

class DoorQueue {
 public:
  // An entry is a place, then a mark of two bits, then the door through which it came.
  static constexpr int kPlaceShift = 6;
  static constexpr int64_t kMostPlaces = int64_t{1} << (32 - kPlaceShift);
  static constexpr SearchCosts kCosts = {.room = 4};

  // The moves between the leg's rooms, or kNoRoute.
  int64_t Moves(DoorPlanes& planes, const RoomLeg& leg, Meter& meter);

  // Lends the table's memory, until the next search.
  uint8_t* Borrow(int64_t bytes) { return table_.Reserve(bytes); }

 private:
  void SetStride(int64_t stride);

  Scratch<uint8_t> table_;
  std::array<Scratch<uint32_t>, 2> levels_;
  int64_t stride_ = 0;
  // For each set of doors, what to add to a parent's place and mark to make its children.
  alignas(16) std::array<uint32_t, 4 * 16> children_{};
};

}  // namespace bitmaze
