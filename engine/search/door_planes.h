#pragma once

#include <cstdint>
#include <span>

#include "engine/search/lattice.h"
#include "engine/search/meter.h"
#include "engine/search/scratch.h"

namespace bitmaze {

// The bits of a door byte. Opposite doors are neighbouring bits.
enum Door : uint8_t { kRightDoor = 1, kLeftDoor = 2, kDownDoor = 4, kUpDoor = 8 };

// Rooms in a row of a door table. Room (i, j) has the place `i * stride + j`.
constexpr int64_t DoorStride(const Grid& grid, Lattice lattice) {
  return (grid.stride() * 64) >> lattice.shift;
}
constexpr int64_t DoorTableBytes(const Grid& grid, Lattice lattice) {
  return lattice.Rows(grid) * DoorStride(grid, lattice);
}

// Makes a door table: a byte for each room, with the doors that lead to an open room.
// On the way the doors are two bit planes, in which dead ends are filled many at a time.
class DoorPlanes {
 public:
  // The most bytes that Build writes past the table's end.
  static constexpr int64_t kOverrun = 64;

  // Closes dead ends for as long as that is cheaper than searching them, which changes no distance
  // between the `spared` places. With none spared it closes nothing. `table` is aligned to 8 bytes.
  void Build(const Grid& grid, Lattice lattice, std::span<const int64_t> spared, uint8_t* table,
             Meter& meter);

 private:
  Scratch<uint32_t> bits_;
};

}  // namespace bitmaze
