// The detour sweep (see detour.cc) on several narrow mazes at once, one in each vector lane.
//
// Each leg is turned so that its goal lies down and to the right. Those two moves are free, and
// after sweep k a lane holds the cells that k moves up or left can reach. Lanes exchange nothing.
// A lattice is swept by its doors, and two of them share a lane. For a shape, the sweeps go on
// until they gain nothing.

#include <algorithm>
#include <utility>

#include "engine/routes/rooms.h"
#include "engine/search/kernel.h"
#include "engine/search/lattice.h"
#include "engine/search/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/lanes.cc"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

// The legs that are swept together, two for each lane. Cells take two vectors, which go side by
// side as each row waits for the one above. With kRooms, a leg's rooms take half a lane.
template <class Row, bool kRooms, bool kShapes = false>
class Bundle {
 public:
  Bundle(Scratch<uint8_t>& scratch, Meter& meter) : scratch_(scratch), meter_(meter) {}

  void Add(const Grid& grid, Lattice lattice, Cell from, Cell to, int64_t* total) {
    if (!kRooms || (lattice.IsRoom(from) && lattice.IsRoom(to))) {
      const auto room = [](Cell cell) { return Cell{cell.row >> kShift, cell.col >> kShift}; };
      Push({&grid, lattice, room(from), room(to), 0, total});
    } else {
      const std::optional<RoomLeg> leg = ToRooms(grid, lattice, from, to);
      if (!leg) return AddLeg(*total, kNoRoute);
      // An end in a doorway has two rooms, and each takes a lane.
      const int last_from = leg->from[0] == leg->from[1] ? 0 : 1;
      const int last_to = leg->to[0] == leg->to[1] ? 0 : 1;
      for (int i = 0; i <= last_from; ++i) {
        for (int j = 0; j <= last_to; ++j) {
          Push({&grid, lattice, leg->from[i], leg->to[j], leg->doorway_steps,
                i == last_from && j == last_to ? total : nullptr});
        }
      }
    }
  }

  void AddWithShape(Leg& leg) {
    leg.length = 0;
    Push({&leg.grid, kEveryCell, leg.source, leg.target, 0, &leg.length, &leg.shape});
  }

  HWY_NOINLINE void Solve() {
    if (count_ == 0) return;
    Load();
    const int64_t words = rows_ * Pitch() * static_cast<int64_t>(sizeof(Row)) / 8;
    bool busy = Sweep<true>();
    Row sweeps = 1;
    for (; meter_.Spend({.rounds = 1, .words = words}) && busy; ++sweeps) busy = Sweep<false>();
    for (int64_t i = 0; i < count_; ++i) {
      const Lane& leg = legs_[i];
      const int64_t straight =
          (leg.to.row - leg.from.row) * (IsFlipped(leg) ? -1 : 1) + leg.to.col - leg.from.col;
      const int64_t moves = straight + 2 * static_cast<int64_t>(misses_[i]);
      if (misses_[i] < sweeps && !(kShapes && busy)) {
        best_ = std::min(best_, (moves << kShift) + leg.doorway_steps);
      } else if (busy) {
        best_ = kGaveUp;
      }
      if (leg.total == nullptr) continue;
      AddLeg(*leg.total, best_ == kFar ? kNoRoute : best_);
      best_ = kFar;
    }
    if constexpr (kShapes) TallyShapes();
    count_ = 0;
  }

 private:
  static constexpr size_t kMostLanes = 64 / sizeof(Row);
  static constexpr int kHalf = 4 * sizeof(Row);  // Bits.
  static constexpr int kShift = kRooms ? 1 : 0;
  static constexpr int64_t kFar = Meter::kUnlimited;
  using Tag = hn::CappedTag<Row, kMostLanes>;
  using Vec = hn::Vec<Tag>;

  struct Lane {
    const Grid* grid;
    Lattice lattice;
    Cell from, to;
    int64_t doorway_steps;
    int64_t* total;  // Null if the next one is another way to go, and the shorter counts.
    ShapeCounts* shape = nullptr;
  };

  // A shape needs the fewest moves up to all the maze, and not just to the goal.
  static bool IsFlipped(const Lane& leg) {
    return kShapes ? 2 * leg.from.row >= leg.grid->rows : leg.from.row > leg.to.row;
  }

  static int64_t Lanes() { return static_cast<int64_t>(hn::Lanes(Tag())); }
  static int64_t Width() { return 2 * Lanes(); }
  static int64_t Pitch() { return Width() >> kShift; }

  HWY_INLINE void Push(Lane leg) {
    if (!kShapes && leg.from.col > leg.to.col) std::swap(leg.from, leg.to);
    legs_[count_++] = leg;
    if (count_ == Width()) Solve();
  }

  void Load() {
    const int64_t width = Width();
    rows_ = 0;
    for (int64_t i = 0; i < count_; ++i) {
      rows_ = std::max(rows_, legs_[i].lattice.Rows(*legs_[i].grid));
    }
    const int64_t cell_rows = (rows_ << kShift) + kShift;
    const int64_t size = cell_rows * width + (2 * rows_ + 1) * Pitch();
    Row* const open = reinterpret_cast<Row*>(scratch_.Reserve(size * sizeof(Row)));
    std::fill_n(open, size, 0);
    open_ = open;
    goals_ = open + cell_rows * width;
    reached_ = goals_ + rows_ * Pitch();
    std::fill_n(misses_, width, 0);
    std::fill_n(first_col_, width, 0);
    int64_t first_goal = rows_;
    int64_t last_goal = 0;

    for (int64_t i = 0; i < count_; ++i) {
      const Lane& leg = legs_[i];
      const int64_t last = leg.lattice.Rows(*leg.grid) - 1;
      const bool flipped = IsFlipped(leg);
      const int64_t stride = kRooms ? leg.grid->stride() : 1;
      const int64_t step = flipped ? -stride : stride;
      const uint64_t* const words = leg.grid->Row(leg.lattice.row + (flipped ? last << kShift : 0));
      HWY_UNROLL(4)
      for (int64_t row = 0; row <= last << kShift; ++row) {
        open[row * width + i] = static_cast<Row>(words[row * step]);
      }
      const bool is_high = kRooms && i >= Lanes();
      const int64_t lane = i - (is_high ? Lanes() : 0);
      const auto mark = [&](Row* plane, Cell at) {
        const int64_t row = flipped ? last - at.row : at.row;
        plane[row * Pitch() + lane] |= Row{1} << (at.col + (is_high ? kHalf : 0));
        return row;
      };
      mark(reached_, leg.from);
      const int64_t goal = mark(goals_, leg.to);
      first_goal = std::min(first_goal, goal);
      last_goal = std::max(last_goal, goal);
      first_col_[i] = static_cast<Row>(leg.lattice.col);
    }
    first_goal_ = first_goal;
    last_goal_ = last_goal;
    if constexpr (kRooms) FindDoors();
  }

  // Replaces the two vectors of each row of cells by the doors right and down of a row of rooms.
  void FindDoors() {
    const Tag d;
    const Vec low_half = hn::Set(d, (Row{1} << kHalf) - 1);
    for (int64_t row = 0; row < rows_; ++row) {
      const Vec low = DoorsOfRow(row, 0);
      const Vec high = DoorsOfRow(row, Lanes());
      Row* const doors = open_ + row * Width();
      hn::Store(hn::OrAnd(hn::ShiftLeft<kHalf>(high), low, low_half), d, doors);
      hn::Store(hn::Or(hn::ShiftRight<kHalf>(low), hn::AndNot(low_half, high)), d, doors + Lanes());
    }
  }

  // The doors to the right in each lane's low half, and those down in its high half.
  HWY_INLINE Vec DoorsOfRow(int64_t row, int64_t first) const {
    const Tag d;
    const Row* const cells = open_ + 2 * row * Width() + first;
    const Vec first_col = hn::Load(d, first_col_ + first);
    const Vec under = hn::And(hn::Load(d, cells + Width()), hn::Load(d, cells + 2 * Width()));
    const Vec here = hn::Shr(hn::Load(d, cells), first_col);
    const Vec rooms = hn::And(here, hn::Set(d, static_cast<Row>(kEvenBits)));
    const Vec right = hn::And(rooms, hn::And(hn::ShiftRight<1>(here), hn::ShiftRight<2>(here)));
    Vec bits = hn::Or(right, hn::ShiftLeft<1>(hn::And(rooms, hn::Shr(under, first_col))));
    HWY_UNROLL(8)
    for (int i = 0; 1 << i < kHalf; ++i) {
      const Vec moved = hn::And(hn::Xor(bits, hn::ShiftRightSame(bits, 1 << i)),
                                hn::Set(d, static_cast<Row>(kUnshuffleMasks[i])));
      bits = hn::Xor(bits, hn::Xor(moved, hn::ShiftLeftSame(moved, 1 << i)));
    }
    return bits;
  }

  // Takes the row above as it is now and, with kRooms, its doors down. Leaves this row's there.
  template <bool kFirst>
  static HWY_INLINE void SweepRow(const Row* open_row, Row* row, Vec& above, Vec& doors_above,
                                  Vec& gained) {
    const Tag d;
    const Vec open = hn::Load(d, open_row);
    const Vec down = kRooms ? hn::Load(d, open_row + Lanes()) : open;
    const Vec before = hn::Load(d, row);
    Vec entered = before;
    if constexpr (!kFirst) {
      const Vec back = hn::ShiftRight<1>(before);
      const Vec below = hn::Load(d, row + Pitch());
      entered = kRooms ? hn::OrAnd(hn::OrAnd(before, back, open), below, down)
                       : hn::Or3(before, back, below);
    }
    entered = kRooms ? hn::OrAnd(entered, above, doors_above) : hn::Or(entered, above);
    const Vec after = kRooms ? FloodDoors(entered, open) : FloodCells(entered, open);
    hn::Store(after, d, row);
    gained = hn::Or(gained, kFirst ? after : hn::Xor(after, before));
    above = after;
    doors_above = down;
  }

  HWY_INLINE Vec GoalsReached(int64_t first) const {
    const Tag d;
    Vec found = hn::Zero(d);
    for (int64_t i = first_goal_ * Pitch() + first; i < (last_goal_ + 1) * Pitch(); i += Pitch()) {
      found = hn::OrAnd(found, hn::Load(d, reached_ + i), hn::Load(d, goals_ + i));
    }
    return found;
  }

  // Counts a miss for each leg that lacks its goal. Returns what those legs have just gained.
  HWY_INLINE Vec CountMisses(int64_t first, Vec found, Vec gained) {
    const Tag d;
    const Vec missed = hn::VecFromMask(d, hn::Eq(found, hn::Zero(d)));
    hn::Store(hn::Sub(hn::Load(d, misses_ + first), missed), d, misses_ + first);
    return kShapes ? gained : hn::And(missed, gained);
  }

  // True if a leg that lacks its goal has grown.
  template <bool kFirst>
  HWY_INLINE bool Sweep() {
    const Tag d;
    const Row* open = open_;
    Row* row = reached_;
    Vec low = hn::Zero(d), high = low, doors = low, low_gained = low, high_gained = low;
    HWY_UNROLL(2)
    for (int64_t left = rows_; left > 0; --left, open += Width(), row += Pitch()) {
      SweepRow<kFirst>(open, row, low, doors, low_gained);
      if (!kRooms) SweepRow<kFirst>(open + Lanes(), row + Lanes(), high, doors, high_gained);
    }
    const Vec found = GoalsReached(0);
    const Vec busy =
        kRooms
            ? hn::Or(CountMisses(0, hn::ShiftLeft<kHalf>(found), hn::ShiftLeft<kHalf>(low_gained)),
                     CountMisses(Lanes(), hn::ShiftRight<kHalf>(found),
                                 hn::ShiftRight<kHalf>(low_gained)))
            : hn::Or(CountMisses(0, found, low_gained),
                     CountMisses(Lanes(), GoalsReached(Lanes()), high_gained));
    return !hn::AllTrue(d, hn::Eq(busy, hn::Zero(d)));
  }

  void TallyShapes() {
    const Tag d;
    alignas(64) Row counts[3][2 * kMostLanes];
    for (int64_t first = 0; first < count_; first += Lanes()) {
      Vec cells = hn::Zero(d), dead_ends = cells, forks = cells, up = cells;
      Vec here = hn::Load(d, open_ + first);
      for (int64_t i = first, end = rows_ * Width(); i < end; i += Width()) {
        const Vec down = i + Width() < end ? hn::Load(d, open_ + i + Width()) : hn::Zero(d);
        TallyCells(hn::Load(d, reached_ + i), up, down, hn::ShiftLeft<1>(here),
                   hn::ShiftRight<1>(here), cells, dead_ends, forks);
        up = here;
        here = down;
      }
      hn::Store(cells, d, counts[0] + first);
      hn::Store(dead_ends, d, counts[1] + first);
      hn::Store(forks, d, counts[2] + first);
    }
    for (int64_t i = 0; i < count_; ++i) {
      const auto count = [&](int kind) { return static_cast<int64_t>(counts[kind][i]); };
      *legs_[i].shape = {count(0), count(1), count(2)};
    }
  }

  alignas(64) Row misses_[2 * kMostLanes];
  alignas(64) Row first_col_[2 * kMostLanes];
  Lane legs_[2 * kMostLanes];
  int64_t count_ = 0;
  int64_t best_ = kFar;  // Of the ways to go that have no total yet.
  int64_t rows_ = 0;
  Row* open_ = nullptr;     // Row r of every lane, then row r + 1.
  Row* reached_ = nullptr;  // The same, with an empty row at the end.
  Row* goals_ = nullptr;    // The same; only these rows hold any.
  int64_t first_goal_ = 0;
  int64_t last_goal_ = 0;
  Scratch<uint8_t>& scratch_;
  Meter& meter_;
};

}  // namespace

void SolveInLanes(std::span<const Task> tasks, std::span<Outcome> outcomes,
                  Scratch<uint8_t>& scratch, Meter& meter) {
  Bundle<uint32_t, false> narrow_cells(scratch, meter);
  Bundle<uint64_t, false> wide_cells(scratch, meter);
  Bundle<uint32_t, true> narrow_rooms(scratch, meter);
  Bundle<uint64_t, true> wide_rooms(scratch, meter);
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Grid& grid = tasks[i].grid;
    const Lattice lattice = FindLattice(grid);
    int64_t* const total = &outcomes[i].length;
    *total = 0;
    const bool is_narrow = lattice.Cols(grid) << lattice.shift <= 32;
    ForEachLeg(tasks[i], [&](Cell from, Cell to) {
      if (lattice.shift == 0) {
        if (is_narrow) return narrow_cells.Add(grid, lattice, from, to, total);
        return wide_cells.Add(grid, lattice, from, to, total);
      }
      if (is_narrow) return narrow_rooms.Add(grid, lattice, from, to, total);
      wide_rooms.Add(grid, lattice, from, to, total);
    });
  }
  narrow_cells.Solve();
  wide_cells.Solve();
  narrow_rooms.Solve();
  wide_rooms.Solve();
}

void AnswerInLanes(Legs legs, Scratch<uint8_t>& scratch, Meter& meter) {
  Bundle<uint32_t, false, true> narrow(scratch, meter);
  Bundle<uint64_t, false, true> wide(scratch, meter);
  for (Leg* leg : legs) {
    if (leg->grid.scale != 1 || leg->grid.cols > 64) continue;
    leg->grid.cols <= 32 ? narrow.AddWithShape(*leg) : wide.AddWithShape(*leg);
  }
  narrow.Solve();
  wide.Solve();
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(SolveInLanes);
HWY_EXPORT(AnswerInLanes);

class LaneSearch final : public Search {
 public:
  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    HWY_DYNAMIC_DISPATCH(SolveInLanes)(tasks, outcomes, scratch_, meter);
  }

  void Answer(const Question& /*question*/, Legs legs, Arena& /*arena*/, Meter& meter) override {
    HWY_DYNAMIC_DISPATCH(AnswerInLanes)(legs, scratch_, meter);
  }

 private:
  Scratch<uint8_t> scratch_;
};

}  // namespace

Kernel LanesKernel() {
  return {.name = "lanes",
          .summary = "the detour sweep on several mazes at once, one in each vector lane",
          .skills = {.four = kLengthJob | kShapeJob},
          .accepts_text = "up to 64 columns, or a lattice of 32 rooms across, and 4,096 rows",
          .accepts =
              [](const Task& task) {
                const Grid& grid = task.grid;
                const Lattice lattice = FindLattice(grid);
                return lattice.Cols(grid) << lattice.shift <= 64 && grid.rows <= 4096;
              },
          .scratch_bytes = [](const Task& task) { return 256 * task.grid.rows; },
          .group_cells = [](const Task&) { return int64_t{1} << 20; },
          .make = MakeSearch<LaneSearch>};
}

}  // namespace bitmaze
#endif
