// A bitset search from both ends, small enough to stay in vector registers.
//
// After round d, each end's set holds the rooms within d moves of it, so the sets meet once the
// rounds add up to the distance. A lane is a row of rooms. With K vectors, vector k holds rows k,
// k + K, k + 2K..., so the row below is the same lane of the next vector, and only the last vector
// needs its lanes shifted. Each end has a 128-bit block of its own, and blocks exchange nothing.

#include <algorithm>
#include <type_traits>

#include "engine/search/kernel.h"
#include "engine/search/lattice.h"
#include "engine/search/word_board.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/registers.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A square of as many rooms each way as Row has bits.
template <class Row>
class Board {
 public:
  static constexpr int kSide = 8 * sizeof(Row);

  Board(const Grid& grid, Lattice lattice) {
    if (lattice.shift == 0) {
      ReadCells(grid);
    } else {
      ReadRooms(grid, lattice);
    }
  }

  int64_t Distance(const RoomLeg& leg, Meter& meter) const {
    Sets history[kRounds + 1];
    history[0] = {};
    for (int i = 0; i < 2; ++i) {
      Mark(leg.from[i], 0, history[0]);
      Mark(leg.to[i], kBlock, history[0]);
    }
    if (Meet(history[0], history[0])) return leg.Length(0);

    for (int64_t moves = 0;; moves += 2 * kRounds) {
      HWY_UNROLL(4)
      for (int round = 0; round < kRounds; ++round) Grow(history[round], history[round + 1]);
      const bool met = Meet(history[kRounds], history[kRounds]);
      if (met || IsStuck(history[kRounds - 1], history[kRounds])) {
        const int64_t rounds = moves / 2 + kRounds;
        meter.Add({.rounds = rounds, .words = rounds * static_cast<int64_t>(sizeof(Sets) / 8)});
        if (!met) return kNoRoute;
        for (int sum = 0; sum < 2 * kRounds; ++sum) {
          moves += Meet(history[(sum + 1) / 2], history[sum / 2]) ? 0 : 1;
        }
        return leg.Length(moves);
      }
      history[0] = history[kRounds];
    }
  }

 private:
  static constexpr int kBlock = HWY_TARGET == HWY_SCALAR ? 1 : 16 / sizeof(Row);  // Lanes.
  static constexpr int kVectors = kSide / kBlock;
  static constexpr int kRounds = 4;  // Between two looks at the sets.

  using Block = hn::CappedTag<Row, kBlock>;
  using Blocks = hn::CappedTag<Row, 2 * kBlock>;
  using Vec = hn::Vec<Blocks>;

  struct alignas(32) Sets {
    Row rows[kVectors][2 * kBlock];
  };

  static constexpr size_t Slot(size_t row) { return row % kVectors * kBlock + row / kVectors; }

  static void Mark(Cell room, int block, Sets& sets) {
    const auto row = static_cast<size_t>(room.row);
    sets.rows[row % kVectors][block + row / kVectors] |= Row{1} << room.col;
  }

  void ReadCells(const Grid grid) {
    uint64_t below = 0;
    for (int64_t row = grid.rows - 1; row >= 0; --row) {
      const uint64_t here = grid.words[row];
      right_[Slot(row)] = static_cast<Row>(here & here >> 1);
      down_[Slot(row)] = static_cast<Row>(here & below);
      below = here;
    }
  }

  void ReadRooms(const Grid grid, Lattice lattice) {
    using Pairs = std::conditional_t<kSide == 16, uint32_t, uint64_t>;
    Pairs pairs[kSide] = {};  // Right and down, for each room.
    const int64_t stride = grid.stride();
    const int col = lattice.col;
    const auto bits = [&](int64_t row) {
      const uint64_t* const words = grid.words + row * stride;
      return kSide == 32 && stride == 2 && col == 1 ? words[0] >> 1 | words[1] << 63
                                                    : words[0] >> col;
    };
    uint64_t door_and_below = 0;
    for (int64_t room = lattice.Rows(grid) - 1; room >= 0; --room) {
      const int64_t row = 2 * room + lattice.row;
      const uint64_t here = bits(row);
      const uint64_t rooms = here & kEvenBits;
      pairs[Slot(room)] =
          static_cast<Pairs>((rooms & here >> 1 & here >> 2) | (rooms & door_and_below) << 1);
      if (room > 0) door_and_below = here & bits(row - 1);
    }
    for (int i = 0; i < kSide; ++i) {
      const Pairs sorted = Unshuffle(pairs[i]);
      right_[i] = static_cast<Row>(sorted);
      down_[i] = static_cast<Row>(sorted >> kSide);
    }
  }

  // Moves each row to the next lane of its block, or to the one before.
  template <bool kNext>
  static HWY_INLINE Vec Slide([[maybe_unused]] Vec rows) {
#if HWY_TARGET == HWY_SCALAR
    return hn::Zero(Blocks());
#else
    return kNext ? hn::ShiftLeftLanes<1>(Blocks(), rows) : hn::ShiftRightLanes<1>(Blocks(), rows);
#endif
  }

  HWY_INLINE void Grow(const Sets& from, Sets& to) const {
    const Blocks d;
    for (size_t i = 0; i < 2 * kBlock; i += hn::Lanes(d)) {
      Vec from_above = Slide<true>(hn::And(hn::Load(d, from.rows[kVectors - 1] + i),
                                           hn::LoadDup128(d, down_ + kSide - kBlock)));
      HWY_UNROLL(8)
      for (int k = 0; k < kVectors; ++k) {
        const Vec here = hn::Load(d, from.rows[k] + i);
        const Vec below = k + 1 < kVectors ? hn::Load(d, from.rows[k + 1] + i)
                                           : Slide<false>(hn::Load(d, from.rows[0] + i));
        const Vec right = hn::LoadDup128(d, right_ + k * kBlock);
        const Vec down = hn::LoadDup128(d, down_ + k * kBlock);
        const Vec leaving = hn::And(here, right);
        const Vec across = hn::OrAnd(hn::Add(leaving, leaving), hn::ShiftRight<1>(here), right);
        const Vec along = hn::OrAnd(from_above, below, down);
        hn::Store(hn::Or3(here, across, along), d, to.rows[k] + i);
        from_above = hn::And(here, down);
      }
    }
  }

  static HWY_INLINE bool IsEmpty(hn::Vec<Block> rows) {
    return hn::AllTrue(Block(), hn::Eq(rows, hn::Zero(Block())));
  }

  // Whether the first end's set in `first` meets the second end's set in `second`.
  static HWY_INLINE bool Meet(const Sets& first, const Sets& second) {
    const Block d;
    auto both = hn::Zero(d);
    for (int k = 0; k < kVectors; ++k) {
      both = hn::OrAnd(both, hn::Load(d, first.rows[k]), hn::Load(d, second.rows[k] + kBlock));
    }
    return !IsEmpty(both);
  }

  static HWY_INLINE bool IsStuck(const Sets& before, const Sets& after) {
    const Blocks d;
    alignas(32) Row gained[2 * kBlock];
    for (size_t i = 0; i < 2 * kBlock; i += hn::Lanes(d)) {
      Vec any = hn::Zero(d);
      for (int k = 0; k < kVectors; ++k) {
        any = hn::Or(any, hn::Xor(hn::Load(d, before.rows[k] + i), hn::Load(d, after.rows[k] + i)));
      }
      hn::Store(any, d, gained + i);
    }
    return IsEmpty(hn::Load(Block(), gained)) || IsEmpty(hn::Load(Block(), gained + kBlock));
  }

  // The rooms with a door to the right, and with one down, by Slot.
  alignas(32) Row right_[kSide] = {};
  alignas(32) Row down_[kSide] = {};
};

template <class AnyBoard>
HWY_NOINLINE int64_t LengthOnBoard(const Task& task, Lattice lattice, Meter& meter) {
  const AnyBoard board(task.grid, lattice);
  return SumOfLegs(task, [&](Cell from, Cell to) {
    const std::optional<RoomLeg> leg = ToRooms(task.grid, lattice, from, to);
    return leg ? board.Distance(*leg, meter) : kNoRoute;
  });
}

}  // namespace

void SolveInRegisters(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) {
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Lattice lattice = FindLattice(tasks[i].grid);
    const int64_t side = lattice.LongerSide(tasks[i].grid);
    int64_t& length = outcomes[i].length;
    if (side <= WordBoard::kSide && lattice.shift == 1) {
      length = LengthOnBoard<WordBoard>(tasks[i], lattice, meter);
    } else if (side <= 16) {
      length = LengthOnBoard<Board<uint16_t>>(tasks[i], lattice, meter);
    } else if (side <= 32) {
      length = LengthOnBoard<Board<uint32_t>>(tasks[i], lattice, meter);
    } else {
      length = kGaveUp;  // `auto` may have judged by another maze.
    }
  }
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(SolveInRegisters);

class RegisterSearch final : public Search {
 public:
  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    HWY_DYNAMIC_DISPATCH(SolveInRegisters)(tasks, outcomes, meter);
  }
};

}  // namespace

Kernel RegistersKernel() {
  return {.name = "registers",
          .summary = "a bitset frontier from both ends, held in vector registers",
          .accepts_text = "up to 32x32 cells, or lattices of up to 32x32 rooms",
          .accepts =
              [](const Task& task) { return FindLattice(task.grid).LongerSide(task.grid) <= 32; },
          .scratch_bytes = [](const Task&) { return int64_t{0}; },
          .group_cells = [](const Task&) { return int64_t{1} << 16; },
          .make = MakeSearch<RegisterSearch>};
}

}  // namespace bitmaze
#endif
