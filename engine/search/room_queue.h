// A breadth-first queue over rooms or cells that a table drives, with no branch on the maze.
//
// A node is a byte: four doors and two bits of state. An entry has a level, a place and a kind. By
// byte and kind, the table gives the node's next byte and up to four children, which one store
// pushes. Neighbours are never read: an entry that comes too late just has no children. Entries
// carry their level, as a branch at the end of each thin level would cost as much as the level.
// For the same reason several mazes may share the queue, so that their loads overlap.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "engine/search/meter.h"
#include "engine/search/scratch.h"

namespace bitmaze {

// What a kind of search does with an entry.
class RoomRule {
 public:
  static constexpr int kKinds = 16;
  static constexpr int kBytes = 64;
  static constexpr int kStay = 4;  // In place of a side.

  // Takes a child's side, as a Step or kStay, and its kind.
  using Push = std::function<void(int side, int kind)>;
  // `rule(kind, byte, push)` returns the node's next byte.
  explicit RoomRule(int (*rule)(int kind, int byte, const Push& push));

 private:
  friend class RoomQueue;
  struct Child {
    int8_t rows, cols, kinds;  // What it adds to its parent's.
  };
  std::array<Child, 4 * kKinds * kBytes> children_{};
  std::array<uint8_t, 2 * kKinds * kBytes> counts_and_bytes_{};
};

class RoomQueue {
 public:
  static constexpr int kPlaceShift = 5;
  static constexpr int64_t kMostPlaces = int64_t{1} << (32 - kPlaceShift);
  static constexpr int64_t kAnyLevel = UINT32_MAX;

  // An entry that ends a search: any at a place, or one of a given kind.
  struct Goal {
    int64_t place = 0;
    int kind = -1;
    int64_t level = -1;  // Of the first to come.
  };

  // Empties the queue. The nodes' rows are `pitch` apart.
  void Begin(const RoomRule& rule, uint8_t* nodes, int64_t pitch);
  void Push(int64_t place, int kind);

  // Runs until a goal has come and its level is complete.
  void RunTo(std::array<Goal, 2>& goals, Meter& meter);
  // Takes all entries below a level, and perhaps some more. Each lowers its place in `levels`.
  void RunBelow(int64_t level, uint32_t* levels, Meter& meter);
  bool empty() const { return state_.head == state_.tail; }

  // What the vector code works on. An index is byte * 32 + kind * 2, the last as in an entry.
  struct State {
    uint8_t* nodes = nullptr;
    alignas(64) std::array<int32_t, 4 * RoomRule::kKinds * RoomRule::kBytes> children{};
    std::array<uint8_t, 2 * RoomRule::kKinds * RoomRule::kBytes> counts_and_bytes{};
    Scratch<uint64_t> entries;
    int64_t head = 0;
    int64_t tail = 0;
  };

 private:
  State state_;
  const RoomRule* rule_ = nullptr;
  int64_t pitch_ = 0;
};

}  // namespace bitmaze
