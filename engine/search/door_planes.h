// A maze as two bit planes, of the rooms with a door to the right and of those with a door down.
// Dead ends are filled there many at a time, and the tables that searches walk are made from them.
#pragma once

#include <array>
#include <cstdint>

#include "engine/search/lattice.h"
#include "engine/search/meter.h"
#include "engine/search/scratch.h"

namespace bitmaze {

// The bits of a set of doors: bit s is the door through which Step s leaves.
enum Door : uint8_t { kDownDoor = 1, kLeftDoor = 2, kRightDoor = 4, kUpDoor = 8, kAllDoors = 15 };

// By Step, in a table whose rows are `pitch` apart.
constexpr std::array<int64_t, 4> DoorOffsets(int64_t pitch) { return {pitch, -1, 1, -pitch}; }
constexpr int OppositeSide(int side) { return 3 - side; }

// Rooms in a row of the planes. Room (i, j) has the place `i * stride + j`.
constexpr int64_t DoorStride(const Grid& grid, Lattice lattice) {
  return (grid.stride() * 64) >> lattice.shift;
}
constexpr int64_t DoorPlaces(const Grid& grid, Lattice lattice) {
  return lattice.Rows(grid) * DoorStride(grid, lattice);
}

// Each plane is one string of bits, in units of 32, indexed by a room's place. No door leads out of
// the grid, so a shift that crosses from one row into the next carries only zeros. Before and after
// each plane lie a row and a vector of zeros.
struct DoorBits {
  uint32_t* right = nullptr;
  uint32_t* down = nullptr;
  uint32_t* spare = nullptr;
  int64_t stride = 0;  // Units in a row.
  int64_t size = 0;    // Units in a plane.

  int64_t Place(Cell room) const { return 32 * stride * room.row + room.col; }

  unsigned DoorsAt(int64_t place) const {
    const auto bit = [](const uint32_t* plane, int64_t at) {
      return plane[at >> 5] >> (at & 31) & 1;
    };
    return bit(right, place) * kRightDoor | bit(right, place - 1) * kLeftDoor |
           bit(down, place) * kDownDoor | bit(down - stride, place) * kUpDoor;
  }
};

// What a search pays, in about cycles, for each room and each dead end that filling leaves to it.
struct SearchCosts {
  int64_t room = 0;
  int64_t dead_end = 0;
};

class DoorPlanes {
 public:
  // The most bytes that are written past a table's end.
  static constexpr int64_t kOverrun = 64;

  void Read(const Grid& grid, Lattice lattice);

  // Closes dead ends for as long as that is cheaper than searching them. The leg keeps its length.
  void FillDeadEnds(const RoomLeg& leg, SearchCosts costs, Meter& meter);

  // For each room, its doors, in rows that are `pitch` apart. Zeros follow each row, up to a whole
  // number of vectors.
  void WriteDoors(uint8_t* table, int64_t pitch);
  int64_t CountDoors() const;
  // Whether a row's offset fits a code, and a place 31 bits.
  static constexpr bool CanWriteCodes(const Grid& grid, Lattice lattice) {
    return DoorStride(grid, lattice) <= 32'704 && DoorPlaces(grid, lattice) <= int64_t{1} << 30;
  }
  // For each room, the code of its doors, in rows that are `pitch` apart.
  void WriteCodes(const std::array<int16_t, 16>& codes, int16_t* table, int64_t pitch);

  const DoorBits& bits() const { return bits_; }

 private:
  Scratch<uint32_t> units_;
  Scratch<uint64_t> pairs_;
  DoorBits bits_;
};

}  // namespace bitmaze
