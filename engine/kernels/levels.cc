// Every job on many narrow mazes at once. See search/level_search-inl.h for the search; this file
// packs the mazes into its planes, and reads each one's answers from them.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/routes/descent.h"
#include "engine/routes/field.h"
#include "engine/routes/rooms.h"
#include "engine/routes/shape.h"
#include "engine/search/kernel.h"

#ifndef BITMAZE_LEVELS_ONCE_
#define BITMAZE_LEVELS_ONCE_
namespace bitmaze {

constexpr int64_t kMostRowsInLevels = 4096;

struct LevelScratch {
  Scratch<uint64_t> planes, nodes, cells;
  Scratch<uint8_t> bytes;
  Scratch<int32_t> moves;
  Scratch<int64_t> goal_rows;
  Descent descent;
};

}  // namespace bitmaze
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/levels.cc"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "engine/search/level_search-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

template <bool kRooms>
class LevelBundle {
 public:
  LevelBundle(int width, const Question& question, LevelScratch& scratch, Arena& arena,
              Meter& meter)
      : width_(width),
        by_doorways_(kRooms && question.moves == Moves::kEight),
        question_(question),
        scratch_(scratch),
        arena_(arena),
        meter_(meter) {}

  HWY_INLINE void Add(Leg& leg, const Rooms& rooms) {
    std::construct_at(&members_[count_], &leg, rooms, count_ / kAcross * width_ + count_ % kAcross);
    if (++count_ * width_ == 64 * kAcross * WordLanes()) Answer();
  }

  HWY_NOINLINE void Answer() {
    if (count_ == 0) return;
    Load();
    Search();
    if (question_.Wants(kShapeJob)) ReadShapes();
    if (question_.Wants(kFieldJob)) ReadFields();
    if (question_.Wants(kPathJob | kCountJob)) ReadRoutes();
    count_ = 0;
  }

 private:
  static constexpr int kAcross = kRooms ? 2 : 1;  // Bits from a node to the next.
  static constexpr int64_t kRowPlaces = 64 * kVectorWords;

  struct Member {
    Member(Leg* of, const Rooms& ends, int first_bit) : leg(of), rooms(ends), bit(first_bit) {}

    Leg* leg;
    Rooms rooms;
    int bit;                          // Of its first column, in a row of the planes.
    std::array<bool, 2> met_first{};  // Which of the target's rooms the search met first.
  };

  std::span<Member> members() { return {members_, static_cast<size_t>(count_)}; }
  uint64_t BitsOf(const Member& member) const {
    return (LowBits(width_) & (kRooms ? kEvenBits : UINT64_MAX)) << member.bit % 64;
  }
  static int64_t Place(const Member& member, Cell node) {
    return node.row * kRowPlaces + member.bit + kAcross * node.col;
  }
  static bool Has(const uint64_t* plane, int64_t place) {
    return (plane[place >> 6] >> (place & 63) & 1) != 0;
  }

  // Under eight moves a doorway is a node of its own, in the second or third plane.
  int64_t PlaceOfEnd(const Member& member, Cell end, const std::array<Cell, 2>& rooms,
                     int i) const {
    if (!by_doorways_) return Place(member, rooms[i]);
    const Lattice lattice = member.rooms.lattice;
    const int64_t plane = ((end.col ^ lattice.col) & 1) + 2 * ((end.row ^ lattice.row) & 1);
    return Place(member, rooms[0]) + 64 * plane * planes_.pitch;
  }

  void Load() {
    rows_ = 0;
    for (const Member& member : members()) {
      rows_ = std::max(rows_, member.rooms.lattice.Rows(member.leg->grid));
    }
    const int64_t pitch = (rows_ + 1) * kVectorWords;
    const int64_t reached_planes = by_doorways_ ? 3 : question_.breaks + 1;
    const int64_t goal_planes = by_doorways_ ? 3 : 1;
    const bool counts_levels = !by_doorways_ && question_.breaks == 0;
    gray_planes_ = !counts_levels ? 0 : question_.Wants(kFieldJob) ? 8 : 2;
    const int64_t size = (3 + reached_planes + goal_planes + gray_planes_) * pitch + kVectorWords;
    uint64_t* const first = scratch_.planes.Reserve(size) + kVectorWords;
    std::fill_n(first - kVectorWords, size, 0);
    const uint64_t edge = UINT64_MAX / LowBits(width_) * LowBits(kAcross);
    planes_ = {first, first + pitch, first + 2 * pitch, first + 3 * pitch, pitch, pitch, 0, edge};
    goals_ = planes_.reached + reached_planes * pitch;
    gray_ = goals_ + goal_planes * pitch;
    goal_rows_ = scratch_.goal_rows.Reserve(2 * count_ + 1);
    goal_row_count_ = 0;
    std::fill_n(pending_, kVectorWords, 0);
    for (const Member& member : members()) {
      kRooms ? LoadRooms(member) : LoadCells(member);
      LoadEnds(member);
    }
    for (int64_t i = 0; !kRooms && i < rows_ * kVectorWords; i += kVectorWords) {
      const Words open = LoadWords(planes_.open + i);
      StoreWords(hn::And(open, hn::ShiftRight<1>(hn::AndNot(EachWord(edge), open))),
                 planes_.right + i);
      StoreWords(hn::And(open, LoadWords(planes_.open + i + kVectorWords)), planes_.down + i);
    }
  }

  HWY_INLINE void LoadCells(const Member& member) const {
    const Grid grid = member.leg->grid;
    uint64_t* const open = planes_.open + member.bit / 64;
    const int shift = member.bit % 64;
    HWY_UNROLL(4)
    for (int64_t row = 0; row < grid.rows; ++row)
      open[row * kVectorWords] |= grid.words[row] << shift;
  }

  HWY_INLINE void LoadRooms(const Member& member) const {
    const Grid grid = member.leg->grid;
    const Lattice lattice = member.rooms.lattice;
    const int64_t stride = grid.stride();
    const uint64_t rooms = kEvenBits << lattice.col;
    const int turn = member.bit % 64 - lattice.col;
    uint64_t* right = planes_.right + member.bit / 64;
    uint64_t* down = planes_.down + member.bit / 64;
    const uint64_t* words = grid.Row(lattice.row);
    for (int64_t left = lattice.Rows(grid);; right += kVectorWords, down += kVectorWords) {
      const uint64_t here = *words;
      *right |= std::rotl(here & rooms & here >> 1 & here >> 2, turn);
      if (--left == 0) break;
      *down |= std::rotl(here & rooms & words[stride] & words[2 * stride], turn);
      words += 2 * stride;
    }
  }

  HWY_INLINE void LoadEnds(const Member& member) {
    pending_[member.bit / 64] |= BitsOf(member);
    for (int i = 0; i < kAcross; ++i) {
      const int64_t source = PlaceOfEnd(member, member.leg->source, member.rooms.from, i);
      for (int64_t j = 0; j <= question_.breaks; ++j) {
        SetBit(planes_.reached + j * planes_.pitch, source);
      }
      planes_.first = std::min(planes_.first, member.rooms.from[i].row * kVectorWords);
      planes_.end = std::max(planes_.end, (member.rooms.from[i].row + 1) * kVectorWords);

      const int64_t target = PlaceOfEnd(member, member.leg->target, member.rooms.to, i);
      const int64_t row = target / kRowPlaces * kVectorWords;
      const uint64_t* const words = goals_ + row;
      goal_rows_[goal_row_count_] = row;
      goal_row_count_ += (words[0] | words[1] | words[2] | words[3]) == 0 ? 1 : 0;
      SetBit(goals_, target);
    }
  }

  void Search() {
    if (question_.breaks > 0) {
      return Run([&](uint64_t*)
                     HWY_ATTR { return GrowByBreaks<kRooms>(planes_, question_.breaks); });
    }
    if constexpr (!kRooms) {
      width_ == 64 ? SearchCells<uint64_t>() : SearchCells<uint32_t>();
    } else if (by_doorways_) {
      Run<true>([&](uint64_t*) HWY_ATTR { return GrowByDoorways(planes_); });
    } else {
      Run([&](uint64_t* gray) HWY_ATTR { return GrowByDoors(planes_, gray); });
    }
  }

  template <class Lane>
  void SearchCells() {
    if (question_.moves == Moves::kFour) {
      Run([&](uint64_t* gray) HWY_ATTR { return GrowByCells<Moves::kFour, Lane>(planes_, gray); });
    } else if (question_.moves == Moves::kEight) {
      Run([&](uint64_t* gray) HWY_ATTR { return GrowByCells<Moves::kEight, Lane>(planes_, gray); });
    } else {
      Run([&](uint64_t* gray)
              HWY_ATTR { return GrowByCells<Moves::kEightStrict, Lane>(planes_, gray); });
    }
  }

  // The source is reached in step 1, so that 0 can stand for none.
  // Of each two rounds, only the second's gains are looked at, unless a round may gain nothing.
  template <bool kMayPause = false, class Grow>
  HWY_NOINLINE void Run(Grow grow) {
    const int64_t last_step = question_.Wants(kFieldJob) ? UINT8_MAX : INT64_MAX;
    const Words exhaustive = EachWord(question_.is_exhaustive() ? UINT64_MAX : 0);
    const int64_t round_words = rows_ * WordLanes() * (question_.breaks + 1);
    Words busy = EachWord(UINT64_MAX);
    step_ = 1;
    NoteArrivals();
    while (HasBits(busy) && step_ < last_step &&
           meter_.Spend({.rounds = 2, .words = 2 * round_words})) {
      Words gained = grow(BeginRound());
      NoteArrivals();
      gained = hn::Or(kMayPause ? gained : NoWords(), grow(BeginRound()));
      NoteArrivals();
      busy = hn::And(gained, hn::Or(exhaustive, LoadWords(pending_)));
    }
    uint64_t unfinished[kVectorWords];
    StoreWords(busy, unfinished);
    Settle(unfinished);
  }

  // Returns the plane to toggle.
  HWY_INLINE uint64_t* BeginRound() {
    planes_.first = std::max<int64_t>(planes_.first - kVectorWords, 0);
    planes_.end = std::min(planes_.end + kVectorWords, rows_ * kVectorWords);
    return gray_ + std::min(std::countr_zero(static_cast<uint64_t>(++step_)), gray_planes_ - 1) *
                       planes_.pitch;
  }

  HWY_NOINLINE void Settle(const uint64_t* unfinished) {
    for (const Member& member : members()) {
      int64_t& length = member.leg->length;
      if (length == kGaveUp) length = kNoRoute;
      if ((unfinished[member.bit / 64] & BitsOf(member)) != 0) length = kGaveUp;
    }
  }

  HWY_INLINE void NoteArrivals() {
    const uint64_t* const reached = planes_.reached + question_.breaks * planes_.pitch;
    Words hits = NoWords();
    for (int64_t i = 0; i < goal_row_count_; ++i) {
      hits = hn::OrAnd(hits, LoadWords(reached + goal_rows_[i]), LoadWords(goals_ + goal_rows_[i]));
    }
    hits = hn::And(hits, LoadWords(pending_));
    if (HWY_UNLIKELY(HasBits(hits))) Arrive(hits, reached);
  }

  HWY_NOINLINE void Arrive(Words hits, const uint64_t* reached) {
    uint64_t words[kVectorWords];
    StoreWords(hits, words);
    for (unsigned lanes = LanesWithBits(hits); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      for (uint64_t bits = words[lane]; bits != 0; bits &= pending_[lane]) {
        const int bit = 64 * lane + std::countr_zero(bits);
        const int slot = bit >> std::countr_zero(static_cast<unsigned>(width_));
        Member& member = members_[slot * kAcross + bit % kAcross];
        pending_[lane] &= ~BitsOf(member);
        member.leg->length = by_doorways_ ? step_ - 1 : member.rooms.Length(step_ - 1);
        for (int i = 0; i < kAcross; ++i) {
          member.met_first[i] = Has(reached, Place(member, member.rooms.to[i]));
        }
      }
    }
  }

  void ReadShapes() {
    uint64_t* const nodes = scratch_.nodes.Reserve(rows_);
    for (const Member& member : members()) {
      Leg& leg = *member.leg;
      if (leg.length == kGaveUp) continue;
      const Lattice lattice = member.rooms.lattice;
      const Grid reached = {nodes, lattice.Rows(leg.grid), lattice.Cols(leg.grid)};
      const uint64_t* const words = planes_.reached + member.bit / 64;
      const uint64_t own = LowBits(kAcross * reached.cols) & (kRooms ? kEvenBits : UINT64_MAX);
      uint64_t in_every_row = own;
      for (int64_t row = 0; row < reached.rows; ++row) {
        in_every_row &= nodes[row] = words[row * kVectorWords] >> member.bit % 64 & own;
      }
      if (!kRooms || in_every_row == own) {
        leg.shape = ShapeOfCells(leg.grid, kRooms ? leg.grid.words : nodes, question_.moves);
      } else {
        std::transform(nodes, nodes + reached.rows, nodes, Unshuffle<uint64_t>);
        leg.shape = ShapeOfRooms(leg.grid, lattice, reached, scratch_.cells);
      }
    }
  }

  void ReadFields() {
    uint8_t* const steps = scratch_.bytes.Reserve((rows_ + 1) * kRowPlaces);
    for (int64_t i = 0; i < rows_ * kVectorWords; i += kVectorWords) {
      EightPlanes binary;
      DecodeGray(gray_ + i, planes_.pitch, 8, static_cast<unsigned>(step_),
                 LoadWords(planes_.reached + i), binary);
      PlanesToBytes(binary, steps + 64 * i);
    }
    for (const Member& member : members()) {
      if (member.leg->length == kGaveUp) continue;
      kRooms ? WriteRooms(member, steps + member.bit) : WriteCells(*member.leg, steps + member.bit);
    }
  }

  // A row's last vector runs on into the next row, as long as there is one to overwrite it.
  static HWY_INLINE void WriteCells(const Leg& leg, const uint8_t* steps) {
    const hn::CappedTag<int32_t, 8> d;
    const hn::Rebind<uint8_t, decltype(d)> bytes;
    const auto lanes = static_cast<int64_t>(hn::Lanes(d));
    const int64_t cols = leg.grid.cols;
    int32_t* const end = leg.field + leg.grid.cells();
    for (int32_t* out = leg.field; out != end; out += cols, steps += kRowPlaces) {
      int64_t col = 0;
      for (const int64_t stop = std::min(cols, end - out - lanes + 1); col < stop; col += lanes) {
        hn::StoreU(hn::Sub(hn::PromoteTo(d, hn::LoadU(bytes, steps + col)), hn::Set(d, 1)), d,
                   out + col);
      }
      for (; col < cols; ++col) out[col] = steps[col] - 1;
    }
  }

  HWY_INLINE void WriteRooms(const Member& member, const uint8_t* steps) const {
    const hn::CappedTag<int32_t, 8> d;
    const hn::Rebind<uint16_t, decltype(d)> pairs;
    const Lattice lattice = member.rooms.lattice;
    const int64_t rows = lattice.Rows(member.leg->grid);
    const int64_t cols = width_ / 2;
    const int64_t pitch = cols + 8;
    const int64_t size = (rows + 3) * pitch + RoomMoves::kSlack;
    int32_t* const moves = scratch_.moves.Reserve(size) + 2 * pitch;
    std::fill_n(moves - 2 * pitch, size, -1);
    const auto* const both = reinterpret_cast<const uint16_t*>(steps - member.bit % 2);
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t col = 0; col < cols; col += static_cast<int64_t>(hn::Lanes(d))) {
        const auto two = hn::PromoteTo(d, hn::LoadU(pairs, both + row * kRowPlaces / 2 + col));
        const auto own = hn::And(hn::ShiftRightSame(two, member.bit % 2 * 8), hn::Set(d, 0xff));
        hn::StoreU(hn::Sub(own, hn::Set(d, 1)), d, moves + row * pitch + col);
      }
    }
    WriteField(*member.leg, lattice, {moves, pitch});
  }

  void ReadRoutes() {
    uint64_t* const low = gray_;
    uint64_t* const high = gray_ + planes_.pitch;
    for (int64_t i = planes_.first; i < planes_.end; i += kVectorWords) {
      EightPlanes binary;
      DecodeGray(gray_ + i, planes_.pitch, gray_planes_, static_cast<unsigned>(step_ & 3),
                 LoadWords(planes_.reached + i), binary);
      StoreWords(LoadWords(binary[0]), low + i);
      StoreWords(LoadWords(binary[1]), high + i);
    }
    uint8_t* const table = scratch_.bytes.Reserve(rows_ * kRowPlaces);
    uint64_t choices[kVectorWords];
    StoreWords(WriteNearerSteps<kAcross>(planes_, kRooms ? Moves::kFour : question_.moves, low,
                                         high, table),
               choices);
    scratch_.descent.Aim(question_.order, kRowPlaces, kAcross);
    if (question_.Wants(kPathJob)) ReadPaths(table);
    for (const Member& member : members()) {
      if (member.leg->length < 0 || !question_.Wants(kCountJob)) continue;
      if ((choices[member.bit / 64] & BitsOf(member)) == 0) {
        member.leg->count = {arena_.New<mp_limb_t>(BothRoomsTie(member) ? 2 : 1), 1};
        continue;
      }
      const std::array<int64_t, 2> ways = {
          Place(member, member.rooms.to[member.met_first[0] ? 0 : 1]),
          Place(member, member.rooms.to[1])};
      member.leg->count = scratch_.descent.Count(
          std::span(ways).first(BothRoomsTie(member) ? 2 : 1), rows_ * kRowPlaces,
          [table](int64_t place) { return table[place]; }, arena_);
    }
  }

  static bool BothRoomsTie(const Member& member) {
    return kRooms && member.met_first[0] && member.met_first[1] && member.rooms.has_two_targets();
  }

  void ReadPaths(const uint8_t* table) {
    std::array<Descent::Walk, kMostMembers> walks;
    size_t count = 0;
    for (const Member& member : members()) {
      Leg& leg = *member.leg;
      if (leg.length < 0) continue;
      const Rooms& rooms = member.rooms;
      const int way =
          BothRoomsTie(member) ? rooms.PreferredTarget(leg, question_.order) : !member.met_first[0];
      walks[count++] = {Place(member, rooms.to[way]),
                        (leg.length - rooms.doorway_steps) >> rooms.shift,
                        rooms.BeginPath(leg, rooms.to[way], Descent::kSlack, arena_)};
    }
    scratch_.descent.FollowAll(std::span(walks).first(count), kRooms ? 1 : 0, table);
    const Descent::Walk* walk = walks.data();
    for (const Member& member : members()) {
      if (!kRooms || member.leg->length < 0) continue;
      const std::array<Cell, 2>& sources = member.rooms.from;
      member.rooms.EndPath(*member.leg,
                           sources[walk++->place == Place(member, sources[0]) ? 0 : 1]);
    }
  }

  static constexpr int kMostMembers = kRowPlaces / 16 * kAcross;

  const int width_;
  const bool by_doorways_;
  const Question question_;
  LevelScratch& scratch_;
  Arena& arena_;
  Meter& meter_;

  union {
    Member members_[kMostMembers];  // Not initialised, as most bundles stay empty.
  };
  int count_ = 0;
  int64_t rows_ = 0;
  LevelPlanes planes_{};
  uint64_t* gray_ = nullptr;
  int gray_planes_ = 0;
  int64_t step_ = 0;
  uint64_t* goals_ = nullptr;     // Laid out as the planes of what is reached.
  int64_t* goal_rows_ = nullptr;  // Those that hold any.
  int64_t goal_row_count_ = 0;
  uint64_t pending_[kVectorWords] = {};  // The bits of the mazes that lack their target.
};

// Eight moves use the rooms only for a length, and only where nothing but doors can be closed.
HWY_INLINE std::optional<Rooms> ViewOf(const Leg& leg, const Question& question) {
  if (question.breaks > 0) return Rooms::ForBreaks(leg, question.breaks);
  if (question.moves != Moves::kEight) return Rooms::Of(leg);
  if (question.jobs == kLengthJob && leg.lattice.shift == 1) {
    const Rooms rooms = Rooms::Of(leg);
    const int doorways = (rooms.has_two_sources() ? 1 : 0) + (rooms.has_two_targets() ? 1 : 0);
    if (rooms.doorway_steps == doorways && AllRoomsAreOpen(leg.grid, leg.lattice)) return rooms;
  }
  return Rooms::Of(leg, kEveryCell);
}

}  // namespace

void AnswerInLevels(const Question& question, Legs legs, LevelScratch& scratch, Arena& arena,
                    Meter& meter) {
  std::array<LevelBundle<false>, 3> of_cells = {{{16, question, scratch, arena, meter},
                                                 {32, question, scratch, arena, meter},
                                                 {64, question, scratch, arena, meter}}};
  std::array<LevelBundle<true>, 3> of_rooms = {{{16, question, scratch, arena, meter},
                                                {32, question, scratch, arena, meter},
                                                {64, question, scratch, arena, meter}}};
  for (Leg* leg : legs) {
    const std::optional<Rooms> rooms = ViewOf(*leg, question);
    // Every round goes over all the planes, so very many would not pay.
    if (!rooms || leg->grid.rows * (question.breaks + int64_t{1}) > 16 * kMostRowsInLevels)
      continue;
    const int64_t bits = rooms->lattice.Cols(leg->grid) << rooms->shift;
    if (bits > 64) continue;
    // Two mazes in a lane of 32 bits need a wall between them.
    const int width = bits + (rooms->shift == 0 ? 1 : 0) <= 16 ? 0 : bits <= 32 ? 1 : 2;
    rooms->shift == 1 ? of_rooms[width].Add(*leg, *rooms) : of_cells[width].Add(*leg, *rooms);
  }
  for (auto& bundle : of_cells) bundle.Answer();
  for (auto& bundle : of_rooms) bundle.Answer();
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(AnswerInLevels);

class LevelSearch final : public Search {
 public:
  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    HWY_DYNAMIC_DISPATCH(AnswerInLevels)(question, legs, scratch_, arena, meter);
  }

 private:
  LevelScratch scratch_;
};

}  // namespace

Kernel LevelsKernel() {
  return {.name = "levels",
          .summary = "a bitset frontier on up to 32 mazes at once, side by side in a vector",
          .skills = {.four = kEveryJob,
                     .eight = kEveryJob,
                     .eight_strict = kEveryJob,
                     .breaks = kLengthJob},
          .accepts_text = "up to 64 columns and 4,096 rows; a field of up to 252 levels",
          .accepts =
              [](const Task& task) {
                return task.grid.cols <= 64 && task.grid.rows <= kMostRowsInLevels;
              },
          .scratch_bytes = [](const Task& task) { return 256 * task.grid.rows; },
          .group_cells = [](const Task&) { return int64_t{1} << 20; },
          .make = MakeSearch<LevelSearch>};
}

}  // namespace bitmaze
#endif
