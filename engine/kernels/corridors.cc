// Walks the corridors of a maze without loops, four at a time, after filling its short dead ends.
//
// A room with two doors holds the sum of their offsets. A walker that came through one of them adds
// that to its last step and has its next: a step is a load and two additions, with no queue and no
// mark. Rows are an odd distance apart, so such sums are even. Any other room is a fork, and holds
// an odd code with its doors and the marks of the ends that have reached it.
//
// Forks are taken in any order, as a tree has one route to each. When the ends meet at a fork, each
// goes on until it has passed every fork that is nearer to it than that one. A shorter route would
// by then have shown itself as a loop, and any loop hands the leg to the door-table queue.

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "engine/search/door_queue.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

struct Fork {
  int32_t place;
  int32_t moves;   // From its end.
  uint32_t doors;  // Those that no walker has taken yet.
  uint32_t end;    // 0 or 1.
};

constexpr int16_t ForkCode(unsigned doors) { return static_cast<int16_t>(doors << 1 | 1); }

class CorridorWalk {
 public:
  CorridorWalk(int16_t* table, int64_t pitch, Scratch<Fork>& forks)
      : table_(table), offsets_{1, -1, pitch, -pitch}, rest_(pitch - 1), forks_(forks) {
    table[rest_] = 0;
    at_.fill(rest_);
  }

  // An end in a doorway starts from two rooms, and must not take their door for a loop.
  void Start(uint32_t end, int64_t place, int64_t twin) {
    const unsigned doors = table_[place] >> 1 & kAllDoors;
    Reach(end, place, 0, twin == place ? doors : doors & ~DoorTowards(twin - place), /*keep=*/true);
  }

  // The moves between the ends, kNoRoute, or kGaveUp on finding a loop.
  int64_t Run(Meter& meter) {
    int64_t moves = 0;
    while (!has_loop_) {
      while (idle_ != 0 && HasDoor()) Launch();
      if (idle_ == kAllWalkers) break;
      moves += Arrive(Advance());
    }
    meter.Add({.rounds = clock_, .cells = moves});
    return has_loop_ ? kGaveUp : meetings_ == 0 ? kNoRoute : reach_[0] + reach_[1];
  }

 private:
  static constexpr int kWalkers = 4;
  static constexpr unsigned kAllWalkers = (1 << kWalkers) - 1;

  static constexpr int Mark(uint32_t end) { return 32 << end; }
  static constexpr unsigned DoorTowards(int64_t step) {
    return 1U << ((step < 0 ? 1 : 0) + (step * step > 1 ? 2 : 0));
  }

  bool HasDoor() {
    for (; head_ < size_; ++head_) {
      const Fork& fork = forks_.data()[head_];
      if (fork.doors != 0 && fork.moves < reach_[fork.end]) return true;
    }
    return false;
  }

  void Launch() {
    Fork& fork = forks_.data()[head_];
    const int walker = std::countr_zero(idle_);
    idle_ &= idle_ - 1;
    step_[walker] = offsets_[std::countr_zero(fork.doors)];
    at_[walker] = fork.place + step_[walker];
    left_at_[walker] = clock_ - 1;
    origin_[walker] = fork;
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

  // Returns the corridor's length.
  int64_t Arrive(int walker) {
    for (int i = 0; i < kWalkers; ++i) left_at_[i] -= i < walker ? 1 : 0;  // It had one more turn.
    const int64_t length = clock_ - left_at_[walker];
    const int64_t place = at_[walker];
    const unsigned doors = table_[place] >> 1 & kAllDoors & ~DoorTowards(-step_[walker]);
    Rest(walker);
    Reach(origin_[walker].end, place, origin_[walker].moves + length, doors, /*keep=*/doors != 0);
    return length;
  }

  void Rest(int walker) {
    at_[walker] = rest_;
    step_[walker] = 0;
    idle_ |= 1U << walker;
  }

  void Reach(uint32_t end, int64_t place, int64_t moves, unsigned doors, bool keep) {
    const int code = table_[place];
    table_[place] = static_cast<int16_t>(code | Mark(end));
    if (code >= Mark(0)) [[unlikely]] {
      has_loop_ |= (code & Mark(end)) != 0;
      if (!has_loop_) Meet(end, place, moves);
    }
    forks_.Reserve(size_ + 1, size_)[size_] = {static_cast<int32_t>(place),
                                               static_cast<int32_t>(moves), doors, end};
    size_ += keep ? 1 : 0;
  }

  // In a tree the ends meet only a few times, as walkers pass each other, and at one length.
  [[gnu::noinline]] void Meet(uint32_t end, int64_t place, int64_t moves) {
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

  int16_t* const table_;
  const std::array<int64_t, 4> offsets_;
  const int64_t rest_;  // Beyond the first row, where an idle walker marks time.

  Scratch<Fork>& forks_;  // As reached. Those from `head_` on have doors to take.
  int64_t head_ = 0;
  int64_t size_ = 0;

  std::array<int64_t, kWalkers> at_;
  std::array<int64_t, kWalkers> step_{};
  std::array<int64_t, kWalkers> left_at_{};  // By the clock.
  std::array<Fork, kWalkers> origin_{};
  unsigned idle_ = kAllWalkers;
  int64_t clock_ = 0;

  std::array<int64_t, 2> reach_ = {INT32_MAX, INT32_MAX};  // From each end to the first meeting.
  int meetings_ = 0;
  bool has_loop_ = false;
};

class CorridorSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    const Lattice lattice = FindLattice(grid);
    const std::optional<RoomLeg> leg = ToRooms(grid, lattice, from, to);
    if (!leg) return kNoRoute;
    planes_.Read(grid, lattice);
    planes_.FillDeadEnds(*leg, {.room = 2, .dead_end = 100}, meter);
    const int64_t moves = Walk(lattice.Rows(grid), DoorStride(grid, lattice) + 1, *leg, meter);
    if (moves != kGaveUp || DoorPlaces(grid, lattice) > DoorQueue::kMostPlaces) {
      return leg->Length(moves);
    }
    return leg->Length(queue_.Moves(planes_, *leg, meter));
  }

 private:
  int64_t Walk(int64_t rows, int64_t pitch, const RoomLeg& leg, Meter& meter) {
    if (pitch != pitch_) SetPitch(pitch);
    auto* const table = reinterpret_cast<int16_t*>(queue_.Borrow(2 * rows * pitch));
    planes_.WriteCodes(codes_, table, pitch);
    const auto place = [&](Cell room) { return room.row * pitch + room.col; };
    const DoorBits& bits = planes_.bits();
    for (const Cell room : {leg.from[0], leg.from[1], leg.to[0], leg.to[1]}) {
      table[place(room)] = ForkCode(bits.DoorsAt(bits.Place(room)));
    }
    CorridorWalk walk(table, pitch, forks_);
    for (const uint32_t end : {0, 1}) {
      const auto [room, twin] = end == 0 ? leg.from : leg.to;
      walk.Start(end, place(room), place(twin));
      if (twin != room) walk.Start(end, place(twin), place(room));
    }
    return walk.Run(meter);
  }

  void SetPitch(int64_t pitch) {
    for (unsigned doors = 0; doors < 16; ++doors) {
      const auto has = [&](Door door) { return (doors & door) != 0 ? 1 : 0; };
      const int64_t sum =
          has(kRightDoor) - has(kLeftDoor) + (has(kDownDoor) - has(kUpDoor)) * pitch;
      codes_[doors] = std::popcount(doors) == 2 ? static_cast<int16_t>(sum) : ForkCode(doors);
    }
    pitch_ = pitch;
  }

  DoorPlanes planes_;
  DoorQueue queue_;
  Scratch<Fork> forks_;
  std::array<int16_t, 16> codes_{};  // By a room's doors.
  int64_t pitch_ = 0;
};

}  // namespace

Kernel CorridorsKernel() {
  return {.name = "corridors",
          .summary = "fills dead ends, then walks four corridors at a time with no queue",
          .accepts_text = "up to 2^30 rooms or cells, and 32,704 in a row",
          .accepts =
              [](const Task& task) {
                return DoorPlanes::CanWriteCodes(task.grid, FindLattice(task.grid));
              },
          .scratch_bytes =
              [](const Task& task) { return 3 * DoorPlaces(task.grid, FindLattice(task.grid)); },
          .make = MakeSearch<CorridorSearch>};
}

}  // namespace bitmaze
