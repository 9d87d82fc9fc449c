// Walks the corridors of a maze without loops, four at a time, from both ends.
//
// A room with two doors holds the sum of their offsets. A walker that came through one of them adds
// that to its last step and has its next: a step is a load and two additions, with no queue and no
// mark. Rows are an odd distance apart, so such sums are even. Any other room is a fork, and holds
// an odd code with its doors and the marks of the ends that have reached it.
//
// Forks are taken in any order, as a tree has one route to each. For a length, when the ends meet
// at a fork, each goes on until it has passed every fork that is nearer to it than that one. A
// shorter route would by then have shown itself as a loop. A whole walk instead takes every
// corridor once, and the one where the ends meet twice, which proves that there is no loop at all.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/search/door_planes.h"
#include "engine/search/meter.h"
#include "engine/search/scratch.h"
#include "engine/search/task.h"

namespace bitmaze {

struct Fork {
  int32_t place;
  int32_t moves;      // From its end.
  int32_t parent;     // The fork before it, or -1.
  uint8_t doors;      // Those that no walker has taken yet.
  uint8_t end;        // 0 or 1.
  uint8_t first = 0;  // The sides by which its corridor leaves the parent, and the last room.
  uint8_t last = 0;
};

constexpr int16_t ForkCode(unsigned doors) { return static_cast<int16_t>(doors << 1 | 1); }

// The side, as a Step, through which this offset leaves a room.
constexpr int SideOf(int64_t step) {
  const bool is_back = step < 0;
  const bool is_vertical = step * step > 1;
  return (is_back ? 1 : 0) + (is_back == is_vertical ? 2 : 0);
}

template <bool kWhole>
class CorridorWalk {
 public:
  CorridorWalk(int16_t* table, int64_t pitch, Scratch<Fork>& forks)
      : table_(table), offsets_(DoorOffsets(pitch)), rest_(pitch - 1), forks_(forks) {
    table[rest_] = 0;
    at_.fill(rest_);
  }

  // An end in a doorway starts from two rooms, and must not take their door for a loop.
  void Start(uint8_t end, int64_t place, int64_t twin) {
    unsigned doors = table_[place] >> 1 & kAllDoors;
    if (twin != place) doors &= ~(1U << SideOf(twin - place));
    Reach({static_cast<int32_t>(place), 0, -1, static_cast<uint8_t>(doors), end}, /*keep=*/true);
  }

  // The moves between the ends, kNoRoute, or kGaveUp on finding a loop.
  int64_t Run(Meter& meter) {
    while (!has_loop_) {
      while (idle_ != 0 && HasDoor()) Launch();
      if (idle_ == kAllWalkers) break;
      Arrive(Advance());
    }
    meter.Add({.rounds = clock_, .cells = walked_});
    if (has_loop_) return kGaveUp;
    if (meetings_ == 0) return kNoRoute;
    return kWhole ? crossing(0).moves + ForkAt(crossing(1).parent).moves : reach_[0] + reach_[1];
  }

  // These are for after a whole walk.
  const Fork& ForkAt(int64_t index) const { return forks_.data()[index]; }
  // Where one end's walker came to a fork of the other's.
  const Fork& crossing(int end) const { return crossings_[end]; }
  int64_t doors_walked() const {
    return walked_ - (meetings_ == 0 ? 0 : crossing(0).moves - ForkAt(crossing(0).parent).moves);
  }

 private:
  static constexpr int kWalkers = 4;
  static constexpr unsigned kAllWalkers = (1 << kWalkers) - 1;

  static constexpr int Mark(int end) { return 32 << end; }

  bool HasDoor() {
    for (; head_ < size_; ++head_) {
      const Fork& fork = ForkAt(head_);
      if (fork.doors != 0 && (kWhole || fork.moves < reach_[fork.end])) return true;
    }
    return false;
  }

  void Launch() {
    Fork& fork = forks_.data()[head_];
    const int walker = std::countr_zero(idle_);
    const int side = std::countr_zero(static_cast<unsigned>(fork.doors));
    idle_ &= idle_ - 1;
    step_[walker] = offsets_[side];
    at_[walker] = fork.place + step_[walker];
    left_at_[walker] = clock_ - 1;
    origin_[walker] = {fork.moves, static_cast<int32_t>(head_), fork.end, side};
    fork.doors &= fork.doors - 1;
    head_ += fork.doors == 0 ? 1 : 0;
  }

  // Moves the walkers in turn until one stands at a fork, and returns it. Out of line, the loop
  // has the registers to itself.
  [[gnu::noinline]] int Advance() {
    const int16_t* const table = table_;
    std::array<int64_t, kWalkers> at = at_, step = step_;
    for (int64_t turns = 0;; ++turns) {
#pragma GCC unroll 8
      for (int walker = 0; walker < kWalkers; ++walker) {
        const int64_t code = table[at[walker]];
        if ((code & 1) != 0) [[unlikely]] {
#pragma GCC unroll 8
          for (int i = 0; i < kWalkers; ++i) {
            at_[i] = at[i];
            step_[i] = step[i];
          }
          clock_ += turns;
          return walker;
        }
        step[walker] += code;
        at[walker] += step[walker];
      }
    }
  }

  void Arrive(int walker) {
    for (int i = 0; i < kWalkers; ++i) left_at_[i] -= i < walker ? 1 : 0;  // It had one more turn.
    const int64_t length = clock_ - left_at_[walker];
    const int64_t place = at_[walker];
    const int last = SideOf(step_[walker]);
    const unsigned doors = table_[place] >> 1 & kAllDoors & ~(1U << OppositeSide(last));
    const Origin origin = origin_[walker];
    Rest(walker);
    walked_ += length;
    Reach({static_cast<int32_t>(place), static_cast<int32_t>(origin.moves + length), origin.fork,
           static_cast<uint8_t>(doors), static_cast<uint8_t>(origin.end),
           static_cast<uint8_t>(origin.side), static_cast<uint8_t>(last)},
          /*keep=*/doors != 0);
  }

  void Rest(int walker) {
    at_[walker] = rest_;
    step_[walker] = 0;
    idle_ |= 1U << walker;
  }

  [[gnu::always_inline]] void Reach(const Fork fork, bool keep) {
    const int code = table_[fork.place];
    if (code >= Mark(0)) [[unlikely]] {
      has_loop_ |= (code & Mark(fork.end)) != 0;
      if constexpr (kWhole) {
        crossings_[fork.end] = fork;
        has_loop_ |= ++meetings_ > 2 || fork.parent < 0;
        return;
      }
      if (!has_loop_) Meet(fork.end, fork.place, fork.moves);
    }
    table_[fork.place] = static_cast<int16_t>(code | Mark(fork.end));
    forks_.Reserve(size_ + 1, size_)[size_] = fork;
    size_ += keep ? 1 : 0;
  }

  // In a tree the ends meet only a few times, as walkers pass each other, and at one length.
  [[gnu::noinline]] void Meet(int end, int64_t place, int64_t moves) {
    constexpr int kMostMeetings = 16;
    const std::span<const Fork> forks(forks_.data(), size_);
    const auto other = std::find_if(forks.rbegin(), forks.rend(),
                                    [&](const Fork& fork) { return fork.place == place; });
    if (meetings_ == 0 && other != forks.rend()) {
      reach_[end] = moves;
      reach_[1 - end] = other->moves;
      // One end finishes its corridors, so the other need not go beyond its reach.
      for (int i = 0; i < kWalkers; ++i) {
        const int64_t gone = origin_[i].moves + clock_ - left_at_[i];
        if (origin_[i].end != end && gone >= other->moves) Rest(i);
      }
    }
    // A dead end is not kept, and both ends reach one only after they have met.
    has_loop_ = ++meetings_ > kMostMeetings ||
                (other != forks.rend() && moves + other->moves < reach_[0] + reach_[1]);
  }

  struct Origin {
    int32_t moves, fork, end, side;
  };

  int16_t* const table_;
  const std::array<int64_t, 4> offsets_;
  const int64_t rest_;  // Beyond the first row, where an idle walker marks time.

  Scratch<Fork>& forks_;  // As reached. Those from `head_` on have doors to take.
  int64_t head_ = 0;
  int64_t size_ = 0;

  std::array<int64_t, kWalkers> at_;
  std::array<int64_t, kWalkers> step_{};
  std::array<int64_t, kWalkers> left_at_{};  // By the clock.
  std::array<Origin, kWalkers> origin_{};
  unsigned idle_ = kAllWalkers;
  int64_t clock_ = 0;
  int64_t walked_ = 0;

  std::array<int64_t, 2> reach_ = {INT32_MAX, INT32_MAX};  // From each end to the first meeting.
  std::array<Fork, 2> crossings_{};
  int meetings_ = 0;
  bool has_loop_ = false;
};

}  // namespace bitmaze
