// The detour sweep (see detour.cc) on several narrow mazes at once, one in each vector lane.
//
// Each leg is turned so that its goal lies down and to the right. Those two moves are free, and
// after sweep k a lane holds the cells that k moves up or left can reach. Lanes exchange nothing.

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/search/kernel.h"
#include "engine/search/scratch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/lanes.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The legs that share a vector. A sweep waits for the row above, so two vectors go side by side.
template <class Row>
class Bundle {
 public:
  Bundle(Scratch<uint8_t>& scratch, Meter& meter) : scratch_(scratch), meter_(meter) {}

  void Add(const Grid& grid, Cell from, Cell to, int64_t* total) {
    if (from.col > to.col) std::swap(from, to);
    legs_[count_++] = {&grid, from, to, total};
    if (count_ == Width()) Solve();
  }

  void Solve() {
    if (count_ == 0) return;
    Load();
    const int64_t words = rows_ * Width() * static_cast<int64_t>(sizeof(Row)) / 8;
    bool busy = Sweep<true>();
    while (meter_.Spend({.rounds = 1, .words = words}) && busy) busy = Sweep<false>();
    for (int64_t lane = 0; lane < count_; ++lane) {
      const Leg& leg = legs_[lane];
      const int64_t straight = std::abs(leg.to.row - leg.from.row) + leg.to.col - leg.from.col;
      const bool found = (reached_[goal_index_[lane]] & goal_bit_[lane]) != 0;
      const int64_t length = straight + 2 * static_cast<int64_t>(misses_[lane]);
      AddLeg(*leg.total, found ? length : busy ? kGaveUp : kNoRoute);
    }
    count_ = 0;
  }

 private:
  static constexpr size_t kMostLanes = 64 / sizeof(Row);
  using Tag = hn::CappedTag<Row, kMostLanes>;
  using Vec = hn::Vec<Tag>;
  using Index = hwy::MakeSigned<Row>;

  struct Leg {
    const Grid* grid;
    Cell from, to;
    int64_t* total;
  };

  static int64_t Width() { return 2 * static_cast<int64_t>(hn::Lanes(Tag())); }

  void Load() {
    const int64_t width = Width();
    rows_ = 0;
    for (int64_t lane = 0; lane < count_; ++lane) rows_ = std::max(rows_, legs_[lane].grid->rows);
    const int64_t size = (2 * rows_ + 1) * width;
    Row* const open = reinterpret_cast<Row*>(scratch_.Reserve(size * sizeof(Row)));
    std::fill_n(open, size, 0);
    open_ = open;
    reached_ = open + rows_ * width;
    std::fill_n(goal_index_, width, 0);
    std::fill_n(goal_bit_, width, 0);
    std::fill_n(misses_, width, 0);

    for (int64_t lane = 0; lane < count_; ++lane) {
      const Leg& leg = legs_[lane];
      const int64_t rows = leg.grid->rows;
      const uint64_t* const words = leg.grid->words;
      const bool flipped = leg.from.row > leg.to.row;
      const int64_t step = flipped ? -width : width;
      const int64_t top = lane + (flipped ? (rows - 1) * width : 0);
      HWY_UNROLL(4)
      for (int64_t row = 0; row < rows; ++row)
        open[top + row * step] = static_cast<Row>(words[row]);
      reached_[top + leg.from.row * step] = Row{1} << leg.from.col;
      goal_index_[lane] = static_cast<Index>(top + leg.to.row * step);
      goal_bit_[lane] = Row{1} << leg.to.col;
    }
  }

  template <bool kFirst>
  static HWY_INLINE Vec SweepRow(const Row* open_row, Row* row, Vec above, Vec& gained) {
    const Tag d;
    const Vec open = hn::Load(d, open_row);
    const Vec before = hn::Load(d, row);
    const Vec entered =
        kFirst ? before : hn::Or3(before, hn::ShiftRight<1>(before), hn::Load(d, row + Width()));
    const Vec seeds = hn::And(hn::Or(entered, above), open);
    const Vec after = hn::Or(hn::AndNot(hn::Add(open, seeds), open), seeds);
    hn::Store(after, d, row);
    gained = hn::Or(gained, kFirst ? after : hn::Xor(after, before));
    return after;
  }

  // Counts a miss in each lane that lacks its goal. True if such a lane has just grown.
  HWY_INLINE bool CountMisses(int64_t first, Vec gained) {
    const Tag d;
    const auto index = hn::Load(hn::RebindToSigned<Tag>(), goal_index_ + first);
    const Vec goal = hn::And(hn::GatherIndex(d, reached_, index), hn::Load(d, goal_bit_ + first));
    const Vec missed = hn::VecFromMask(d, hn::Eq(goal, hn::Zero(d)));
    hn::Store(hn::Sub(hn::Load(d, misses_ + first), missed), d, misses_ + first);
    return !hn::AllTrue(d, hn::Eq(hn::And(missed, gained), hn::Zero(d)));
  }

  template <bool kFirst>
  HWY_INLINE bool Sweep() {
    const Tag d;
    const int64_t half = Width() / 2;
    const Row* const open = open_;
    Row* const reached = reached_;
    Vec low = hn::Zero(d), high = low, low_gained = low, high_gained = low;
    for (int64_t i = 0, end = rows_ * Width(); i < end; i += Width()) {
      low = SweepRow<kFirst>(open + i, reached + i, low, low_gained);
      high = SweepRow<kFirst>(open + i + half, reached + i + half, high, high_gained);
    }
    const bool low_busy = CountMisses(0, low_gained);
    return CountMisses(half, high_gained) || low_busy;
  }

  alignas(64) Index goal_index_[2 * kMostLanes];
  alignas(64) Row goal_bit_[2 * kMostLanes];
  alignas(64) Row misses_[2 * kMostLanes];
  Leg legs_[2 * kMostLanes];
  int64_t count_ = 0;
  int64_t rows_ = 0;
  Row* open_ = nullptr;     // Row r of every lane, then row r + 1.
  Row* reached_ = nullptr;  // The same, with an empty row at the end.
  Scratch<uint8_t>& scratch_;
  Meter& meter_;
};

template <class Row>
void SolveInBundles(std::span<const Task> tasks, std::span<Outcome> outcomes,
                    Scratch<uint8_t>& scratch, Meter& meter) {
  Bundle<Row> bundle(scratch, meter);
  for (size_t i = 0; i < tasks.size(); ++i) {
    int64_t* const total = &outcomes[i].length;
    *total = 0;
    ForEachLeg(tasks[i], [&](Cell from, Cell to) { bundle.Add(tasks[i].grid, from, to, total); });
  }
  bundle.Solve();
}

}  // namespace

void SolveInLanes(std::span<const Task> tasks, std::span<Outcome> outcomes,
                  Scratch<uint8_t>& scratch, Meter& meter) {
  int64_t cols = 0;
  for (const Task& task : tasks) cols = std::max(cols, task.grid.cols);
  if (cols <= 32) return SolveInBundles<uint32_t>(tasks, outcomes, scratch, meter);
  SolveInBundles<uint64_t>(tasks, outcomes, scratch, meter);
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(SolveInLanes);

class LaneSearch final : public Search {
 public:
  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    HWY_DYNAMIC_DISPATCH(SolveInLanes)(tasks, outcomes, scratch_, meter);
  }

 private:
  Scratch<uint8_t> scratch_;
};

}  // namespace

Kernel LanesKernel() {
  return {
      .name = "lanes",
      .summary = "the detour sweep on several mazes at once, one in each vector lane",
      .accepts_text = "up to 64 columns and 4,096 rows",
      .accepts = [](const Task& task) { return task.grid.cols <= 64 && task.grid.rows <= 4096; },
      .scratch_bytes = [](const Task& task) { return 256 * task.grid.rows; },
      .group_cells = [](const Task&) { return int64_t{1} << 20; },
      .make = MakeSearch<LaneSearch>};
}

}  // namespace bitmaze
#endif
