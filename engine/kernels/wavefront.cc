// The detour sweep (see detour.cc) on several words of a row at once, and on lattices.
//
// A word's flood waits for the word to its left, so the lanes of a vector work on different rows:
// at step t, lane j has row t - 2j of the j-th word of a panel. The grid is copied in that order,
// and flipped if need be, so that the goal lies down and to the right. Those two moves are free.
//
//   step   lane 0   lane 1   lane 2   lane 3
//     6    row 6    row 4    row 2    row 0
//     7    row 7    row 5    row 3    row 1
//
// Only a window round the ends is copied. A route that leaves it has more detours than the margin
// is wide, so the window is widened only if that many sweeps do not reach the goal.

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "engine/search/door_planes.h"
#include "engine/search/kernel.h"
#include "engine/search/shortcuts.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/wavefront.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int64_t kTooNarrow = kGaveUp - 1;  // The route may lie outside the window.

// Bit rows to copy from, in units of 32.
struct Source {
  const uint32_t* across;  // Open cells, or rooms with a door to the right.
  const uint32_t* down;    // Rooms with a door down.
  int64_t rows;
  int64_t stride;
};

// With kRooms, it searches the doors of a lattice, and otherwise open cells.
template <bool kRooms>
class Window {
 public:
  Window(const Source& source, const RoomLeg& leg, int64_t margin, Scratch<uint64_t>& scratch)
      : flipped_(leg.from[0].row > leg.to[0].row), margin_(margin) {
    const int64_t extra = margin + 2;  // An end's two rooms are a move apart.
    const auto [upper, lower] = std::minmax(leg.from[0].row, leg.to[0].row);
    const int64_t top = std::max<int64_t>(0, upper - extra);
    const int64_t bottom = std::min(source.rows - 1, lower + extra);
    const int64_t all_words = (source.stride + 1) / 2;
    first_row_ = flipped_ ? bottom : top;
    rows_ = bottom - top + 1;
    first_word_ = std::max<int64_t>(0, leg.from[0].col - extra) >> 6;
    const int64_t last_word = std::min(all_words - 1, (leg.to[0].col + extra) >> 6);
    panels_ = (last_word - first_word_) / Lanes() + 1;
    words_ = std::min(panels_ * Lanes(), all_words - first_word_);
    is_cut_below_ = flipped_ ? top > 0 : bottom + 1 < source.rows;
    is_cut_right_ = first_word_ + words_ < all_words;
    is_whole_ = rows_ == source.rows && words_ == all_words;
    is_strip_ = rows_ == source.rows && rows_ <= 64;

    pitch_ = (rows_ + Ramp() + kGuardSteps) * Step();
    const int64_t size = kGuardSteps * Step() + panels_ * pitch_;
    uint64_t* const memory = scratch.Reserve(size);
    std::fill_n(memory, size, 0);
    reached_ = memory + kGuardSteps * Step();
    Copy(source.across, source.stride, reached_ + Lanes());
    if (kRooms) {
      Copy(source.down - (flipped_ ? source.stride : 0), source.stride, reached_ + 2 * Lanes());
    }
  }

  // The moves from `start` to the nearer goal, if they are fewer than `bound`; or else kNoRoute,
  // kGaveUp or kTooNarrow.
  int64_t Moves(Cell start, const std::array<Cell, 2>& goals, int64_t bound, Meter& meter) {
    if (std::exchange(is_used_, true)) {
      for (int64_t i = 0; i < panels_ * pitch_; i += Step()) std::fill_n(reached_ + i, Lanes(), 0);
    }
    const Cell from = Inside(start);
    const std::array<Cell, 2> to = {Inside(goals[0]), Inside(goals[1])};
    const auto straight = [&](Cell goal) { return goal.row - from.row + goal.col - from.col; };
    const int64_t nearer = straight(to[1]) < straight(to[0]) ? 1 : 0;
    const std::array<const uint64_t*, 2> goal_words = {&reached_[Index(to[0])],
                                                       &reached_[Index(to[1])]};
    reached_[Index(from)] = uint64_t{1} << (from.col & 63);
    first_panel_ = last_panel_ = from.col / 64 / Lanes();
    top_ = from.row;
    end_ = from.row + Ramp() + 1;
    left_window_ = false;

    for (int64_t detours = 0; straight(to[nearer]) + 2 * detours < bound; ++detours) {
      const int64_t swept = detours == 0 ? Sweep<true>() : Sweep<false>();
      const bool grew = first_panel_ <= last_panel_;
      const bool may_go_on = meter.Spend({.rounds = 1, .words = swept});
      for (const int64_t i : {nearer, 1 - nearer}) {
        if ((*goal_words[i] >> (to[i].col & 63) & 1) != 0) return straight(to[i]) + 2 * detours;
      }
      if (!grew) return left_window_ || (is_cut_below_ && end_ >= rows_) ? kTooNarrow : kNoRoute;
      if (!may_go_on) return kGaveUp;
      if (detours == margin_ && !is_whole_) return kTooNarrow;
      if (!kRooms && is_strip_ && detours % 8 == 7) ForgetBehindFullColumn(to[0].col);
    }
    return kNoRoute;
  }

 private:
  using Tag = hn::CappedTag<uint64_t, 4>;
  using Vec = hn::Vec<Tag>;
  static constexpr int64_t kSkew = 2;
  static constexpr int64_t kGuardSteps = 8;  // Empty, round each panel.

  static int64_t Lanes() { return static_cast<int64_t>(hn::Lanes(Tag())); }
  // A step has a vector of what is reached, one of `across` and, with kRooms, one of `down`.
  static int64_t Step() { return (kRooms ? 3 : 2) * Lanes(); }
  static int64_t Ramp() { return kSkew * (Lanes() - 1); }

  Cell Inside(Cell cell) const {
    return {std::abs(cell.row - first_row_), cell.col - 64 * first_word_};
  }
  int64_t Index(Cell inside) const {
    const int64_t word = inside.col >> 6;
    const int64_t lane = word % Lanes();
    return word / Lanes() * pitch_ + (inside.row + kSkew * lane) * Step() + lane;
  }

  void Copy(const uint32_t* units, int64_t stride, uint64_t* plane) const {
    constexpr int64_t kBand = 128;  // Rows that stay in the cache from one word to the next.
    const int64_t step = flipped_ ? -stride : stride;
    for (int64_t top = 0; top < rows_; top += kBand) {
      const int64_t count = std::min(kBand, rows_ - top);
      for (int64_t word = 0; word < words_; ++word) {
        const int64_t unit = 2 * (first_word_ + word);
        const uint64_t mask = kRooms && unit + 1 == stride ? UINT32_MAX : UINT64_MAX;
        const uint32_t* const in = units + first_row_ * stride + top * step + unit;
        uint64_t* const out = plane + Index({top, 64 * word});
        HWY_UNROLL(4)
        for (int64_t row = 0; row < count; ++row) {
          uint64_t bits = 0;
          std::memcpy(&bits, in + row * step, sizeof bits);
          out[row * Step()] = bits & mask;
        }
      }
    }
  }

  // Once all of a column has been reached, nothing left of it can matter. In a strip that is cut,
  // this ends the search without a flood back to the strip's other end.
  HWY_NOINLINE void ForgetBehindFullColumn(int64_t goal_col) {
    const Tag d;
    for (int64_t panel = last_panel_; panel >= first_panel_; --panel) {
      uint64_t* const first = reached_ + panel * pitch_;
      uint64_t* const last = first + (rows_ + Ramp()) * Step();
      Vec unreached = hn::Zero(d);
      for (const uint64_t* at = first; at != last; at += Step()) {
        unreached = hn::Or(unreached, hn::AndNot(hn::Load(d, at), hn::Load(d, at + Lanes())));
      }
      alignas(32) uint64_t kept[4];
      hn::Store(unreached, d, kept);
      uint64_t full = 0;
      for (int64_t lane = Lanes() - 1; lane >= 0; --lane) {
        const int64_t cols = std::clamp<int64_t>(goal_col - 64 * (panel * Lanes() + lane), 0, 64);
        const uint64_t behind =
            full == 0 && cols > 0 ? ~kept[lane] << (64 - cols) >> (64 - cols) : 0;
        kept[lane] = full != 0 ? 0 : behind == 0 ? UINT64_MAX : -std::bit_floor(behind);
        full |= behind;
      }
      if (full == 0) continue;
      for (uint64_t* at = first; at != last; at += Lanes()) {
        hn::Store(hn::And(hn::Load(d, at), hn::Load(d, kept)), d, at);
      }
      first_panel_ = panel;
      return;
    }
  }

  // Returns the words swept. Only what lies beside, below or right of a gain can gain next time.
  template <bool kFirst>
  HWY_INLINE int64_t Sweep() {
    const int64_t top = top_;
    int64_t panel = std::exchange(first_panel_, panels_);
    int64_t words = 0;
    top_ = rows_;
    for (; panel <= last_panel_; ++panel) {
      const bool spills = SweepPanel<kFirst>(panel, top);
      words += (end_ + Ramp() - top) * Lanes();
      if (!spills || panel < last_panel_) continue;
      left_window_ |= panel + 1 == panels_ && is_cut_right_;
      last_panel_ = std::min(panel + 1, panels_ - 1);
    }
    top_ = std::max({top_, top - 1, int64_t{0}});
    return words;
  }

  static HWY_INLINE bool IsEmpty(Vec bits) {
    return hn::AllTrue(Tag(), hn::Eq(bits, hn::Zero(Tag())));
  }

  // True if the flood runs on into the next panel.
  template <bool kFirst>
  HWY_NOINLINE bool SweepPanel(int64_t panel, int64_t top) {
    const Tag d;
    const int64_t lanes = Lanes();
    uint64_t* const reached = reached_ + panel * pitch_;
    // Where the words beside the first and the last lane lie. A missing panel is read as this one.
    const int64_t left = Ramp() * Step() + lanes - 1 - (panel > 0 ? pitch_ : 0);
    const int64_t right = (panel + 1 < panels_ ? pitch_ : 0) - Ramp() * Step();
    const Vec may_carry = hn::IfThenZeroElse(hn::FirstN(d, panel > 0 ? 0 : 1), hn::Set(d, 1));
    const Vec may_return = hn::IfThenElseZero(
        hn::FirstN(d, panel + 1 < panels_ ? lanes : lanes - 1), hn::Set(d, UINT64_MAX));
    const auto is_first = hn::FirstN(d, 1);
    const auto is_last = hn::Not(hn::FirstN(d, lanes - 1));
    const auto from_lane_before = hn::IndicesFromVec(
        d, hn::And(hn::Sub(hn::Iota(d, 0), hn::Set(d, 1)), hn::Set(d, lanes - 1)));

    // The top bits of the last two steps' `leaving` go on to the right.
    Vec leaving = hn::Zero(d), leaving_earlier = leaving, spilt = leaving;
    Vec above = leaving, doors_above = leaving, gained = leaving;
    bool is_settled = true;  // So far. Short stretches find out where that ends.
    const int64_t steps = rows_ + Ramp();
    for (int64_t step = top; step < std::min(steps, end_ + Ramp() + 1);) {
      const int64_t stop = std::min(steps, std::max(is_settled ? 0 : end_ + Ramp() + 1, step + 16));
      for (uint64_t *at = reached + step * Step(), *last = reached + stop * Step(); at != last;
           at += Step()) {
        const Vec before = hn::Load(d, at);
        const Vec open = hn::Load(d, at + lanes);
        const Vec doors = kRooms ? hn::Load(d, at + 2 * lanes) : open;
        const Vec outside = kRooms ? hn::And(hn::Set(d, at[left]), hn::Set(d, at[left + lanes]))
                                   : hn::Set(d, at[left]);
        const Vec carried = hn::ShiftRight<63>(hn::IfThenElse(
            is_first, outside, hn::TableLookupLanes(leaving_earlier, from_lane_before)));
        Vec entered = hn::OrAnd(before, carried, may_carry);
        if constexpr (!kFirst) {
          const Vec next =
              hn::IfThenElse(is_last, hn::Set(d, at[right]), hn::LoadU(d, at + kSkew * Step() + 1));
          const Vec back =
              hn::OrAnd(hn::ShiftRight<1>(before), hn::ShiftLeft<63>(next), may_return);
          const Vec below = hn::Load(d, at + Step());
          entered = kRooms ? hn::OrAnd(hn::OrAnd(entered, back, open), below, doors)
                           : hn::Or3(entered, back, below);
        }
        entered = kRooms ? hn::OrAnd(entered, above, doors_above) : hn::Or(entered, above);
        const Vec seeds = hn::And(entered, open);
        const Vec sum = hn::Add(open, seeds);
        const Vec after =
            kRooms ? hn::Or(hn::Xor(sum, open), entered) : hn::Or(hn::AndNot(sum, open), seeds);
        hn::Store(after, d, at);
        gained = hn::Or(gained, kFirst ? after : hn::Xor(after, before));
        above = after;
        doors_above = doors;
        leaving_earlier = leaving;
        leaving = kRooms ? hn::And(after, open) : after;
        spilt = hn::Or(spilt, leaving);
      }
      if (is_settled && !IsEmpty(gained)) {
        is_settled = false;
        top_ = std::min(top_, step - Ramp() - 1);
      }
      int64_t end = step = stop;
      while (end > end_ && IsEmpty(hn::Load(d, reached + (end - 1) * Step()))) --end;
      end_ = std::max(end_, end);
    }
    if (!is_settled) {
      const int64_t back = panel > 0 ? static_cast<int64_t>(hn::GetLane(gained) & 1) : 0;
      first_panel_ = std::min(first_panel_, panel - back);
    }
    return !IsEmpty(hn::IfThenElseZero(is_last, hn::ShiftRight<63>(spilt)));
  }

  const bool flipped_;
  const int64_t margin_;
  int64_t first_row_, first_word_;  // In the source.
  int64_t rows_, words_, panels_;
  bool is_cut_below_, is_cut_right_, is_whole_, is_strip_;

  int64_t pitch_;      // Words in a panel.
  uint64_t* reached_;  // The first step of the first panel.

  bool is_used_ = false;
  // The next sweep begins at this panel and this step.
  int64_t first_panel_ = 0;
  int64_t top_ = 0;
  // What has been reached lies up to this panel and before this step.
  int64_t last_panel_ = 0;
  int64_t end_ = 0;
  bool left_window_ = false;
};

template <bool kRooms>
int64_t MovesInWindows(const Source& source, const RoomLeg& leg, Scratch<uint64_t>& scratch,
                       Meter& meter) {
  const int64_t apart = Manhattan(leg.from[0], leg.to[0]);
  for (int64_t margin = 24 + apart / 3;; margin *= 4) {
    Window<kRooms> window(source, leg, margin, scratch);
    // Routes from the two rooms beside a doorway differ in parity, so they cannot share sweeps.
    int64_t best = kNoRoute;
    for (int i = 0; i < (leg.from[0] == leg.from[1] ? 1 : 2) && best >= kNoRoute; ++i) {
      const int64_t bound = best < 0 ? Meter::kUnlimited : best;
      const int64_t moves = window.Moves(leg.from[i], leg.to, bound, meter);
      if (moves != kNoRoute) best = std::min(moves, bound);
    }
    if (best != kTooNarrow) return best;
  }
}

}  // namespace

int64_t WavefrontDistance(const Grid& grid, Cell from, Cell to, DoorPlanes& planes,
                          Scratch<uint64_t>& scratch, Meter& meter) {
  const Lattice lattice = FindLattice(grid);
  const std::optional<RoomLeg> leg = ToRooms(grid, lattice, from, to);
  if (!leg) return kNoRoute;
  if (lattice.shift == 0) {
    const Source cells = {reinterpret_cast<const uint32_t*>(grid.words), nullptr, grid.rows,
                          2 * grid.stride()};
    return MovesInWindows<false>(cells, *leg, scratch, meter);
  }
  planes.Read(grid, lattice);
  const DoorBits& bits = planes.bits();
  const Source rooms = {bits.right, bits.down, lattice.Rows(grid), bits.stride};
  return leg->Length(MovesInWindows<true>(rooms, *leg, scratch, meter));
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(WavefrontDistance);

class WavefrontSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    if (from.col > to.col) std::swap(from, to);
    if (HasDirectRoute(grid, from, to)) return Manhattan(from, to);
    // A sealed end would cost a copy of the window, or sweeps of all the rest.
    if (IsSealedIn(grid, from, to) || IsSealedIn(grid, to, from)) return kNoRoute;
    return HWY_DYNAMIC_DISPATCH(WavefrontDistance)(grid, from, to, planes_, window_, meter);
  }

 private:
  DoorPlanes planes_;
  Scratch<uint64_t> window_;
};

}  // namespace

Kernel WavefrontKernel() {
  return {
      .name = "wavefront",
      .summary = "the detour sweep on a skewed grid, four words at a time, and on lattices",
      .scratch_bytes =
          [](const Task& task) { return 16 * (task.grid.rows + 14) * (task.grid.stride() + 5); },
      .make = MakeSearch<WavefrontSearch>};
}

}  // namespace bitmaze
#endif
