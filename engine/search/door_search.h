// The door-table queue, from both ends, for one leg or for several in the same queue.
//
// A room is a byte of doors. Taking it from the queue replaces the byte with the mark of the end
// that got there, and one vector store pushes all its children. A corridor keeps only a few rooms
// in the queue, each waiting for the one before it, so more legs in a queue cost little more time.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/search/door_planes.h"
#include "engine/search/kernel.h"
#include "engine/search/lattice.h"
#include "engine/search/scratch.h"

namespace bitmaze {

// What the queue knows of the legs in it.
struct DoorQueue {
  // An entry is a place, then a mark of two bits, then the door through which it came.
  static constexpr int kPlaceShift = 6;
  static constexpr uint32_t kFromMark = 16;
  static constexpr uint32_t kToMark = 32;

  struct Leg {
    RoomLeg rooms;
    int64_t end = 0;           // Its part of the table ends at this place.
    int64_t* total = nullptr;  // Where its length is added. Null once it has been.
  };

  std::vector<Leg> legs;
  Scratch<uint8_t> table;
  Scratch<uint32_t> level, next_level;
  int64_t level_size = 0;
  int64_t stride = 0;
  // For each door byte, what to add to a parent's place and mark to make its children.
  alignas(16) std::array<std::array<uint32_t, 4>, 16> children{};
};

class DoorSearch : public Search {
 public:
  static constexpr int64_t kLargestTable = int64_t{1} << (32 - DoorQueue::kPlaceShift);

  struct Options {
    bool on_lattice = false;  // Search rooms where there are any, and fill dead ends first.
    size_t most_legs = 1;
  };

  explicit DoorSearch(Options options) : options_(options) {}

  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override;

 private:
  void Add(const Grid& grid, Lattice lattice, const RoomLeg& rooms, int64_t* total, Meter& meter);
  void SetStride(int64_t stride);
  void Drain(Meter& meter);

  Options options_;
  DoorPlanes planes_;
  DoorQueue queue_;
};

// For the table's rows of the kernels that search lattices.
bool FitsLatticeTable(const Task& task);
int64_t LatticeScratchBytes(const Task& task);

}  // namespace bitmaze
