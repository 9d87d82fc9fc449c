// A whole distance field by the detour sweep (see detour.cc), on tiles of 64x8 cells or rooms.
//
// Each tile is stored with its rows and bits running away from the source. Within a tile a
// potential rises by one along both: such moves are free, and addition floods them, while a move
// back costs two rounds. The potential is flat across the seams between tiles, so a crossing costs
// one round either way. A node's distance is its potential plus the round that reaches it.
//
// Hence tiles change in alternate rounds, like the colours of a chessboard, and no carry crosses a
// seam. A block is a vector of tiles of one colour, and two blocks make up 64 columns of a band of
// rows. A block is swept only if it or a neighbour has grown. It counts its own steps, of two
// rounds each, in Gray-code planes (see search/bit_planes-inl.h), from when it first wakes.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/routes/field.h"
#include "engine/routes/rooms.h"
#include "engine/search/door_planes.h"
#include "engine/search/kernel.h"

#ifndef BITMAZE_CHESSBOARD_ONCE_
#define BITMAZE_CHESSBOARD_ONCE_
namespace bitmaze {

constexpr int64_t kTileRows = 8;

struct TileBlock {
  using Rows = uint64_t[kTileRows][4];

  Rows across;                    // Doors to the next bit, the last of them out of the strip.
  Rows entry;                     // Bit 0 is the door from the strip before.
  uint64_t up[kTileRows + 1][4];  // Doors to the row before; the last are the next tile's.
  Rows reached;
  Rows gray[8];
};

struct TileState {
  int32_t inner, outer;  // The blocks beside it, towards the source and away from it.
  int32_t beyond;        // The one in the next band or the one before that it touches.
  int32_t edge;          // Its place among the first and the last rows of tiles.
  int32_t seam;          // Where its first row goes among the last rows, across the source's row.
  int32_t first_round;
  uint8_t facing;  // The bit of the inner block that its bit 0 touches.
  uint8_t step;
  uint8_t planes;  // Those that have been cleared.
  bool is_listed;
};

struct ChessboardScratch {
  DoorPlanes doors;
  Scratch<TileBlock> blocks;
  Scratch<TileState> states;
  Scratch<uint64_t> edges;
  Scratch<int32_t> lists, moves;
};

}  // namespace bitmaze
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/chessboard.cc"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

// A strip's blocks are numbered from the source's row downwards, and then from there upwards.
class Chessboard {
 public:
  Chessboard(int64_t rows, int64_t cols, Cell source, ChessboardScratch& scratch)
      : rows_(rows),
        cols_(cols),
        source_(source),
        strips_(WordsPerRow(cols)),
        // The source's own strip runs towards the farther side.
        mirrored_strips_(source.col / 64 + (2 * source.col > cols ? 1 : 0)),
        lower_blocks_(2 * ((rows - source.row + BandRows() - 1) / BandRows())),
        strip_blocks_(lower_blocks_ + 2 * ((source.row + BandRows() - 1) / BandRows())),
        nowhere_(strips_ * strip_blocks_),
        edge_pitch_((nowhere_ / 2 + 2 * strips_ + 1) * WordLanes()),
        blocks_(scratch.blocks.Reserve(nowhere_ + 1)),
        states_(scratch.states.Reserve(nowhere_ + 1)),
        firsts_(scratch.edges.Reserve(4 * edge_pitch_)),
        lasts_(firsts_ + 2 * edge_pitch_),
        lists_(scratch.lists.Reserve(2 * nowhere_ + 4)) {}

  void Load(const DoorBits doors) {
    std::fill_n(firsts_, 4 * edge_pitch_, 0);
    std::memset(blocks_[nowhere_].reached, 0, sizeof(TileBlock::Rows));
    states_[nowhere_].is_listed = true;
    for (int64_t place = 0; place < strip_blocks_; ++place) {
      for (int64_t strip = 0; strip < strips_; ++strip) {
        Link(strip, place);
        Copy(doors, strip, place);
      }
    }
  }

  bool Search(Meter& meter) {
    const int64_t home = source_.col / 64 * strip_blocks_;
    const int64_t bit = source_.col % 64 ^ (source_.col / 64 < mirrored_strips_ ? 63 : 0);
    blocks_[home].reached[0][0] = uint64_t{1} << bit;
    int32_t* list = lists_;
    int32_t* next_list = lists_ + nowhere_ + 2;
    int32_t* kept = list;
    int32_t* woken = next_list;
    if (!Sweep<true>(static_cast<int32_t>(home), 0, kept, woken)) return false;
    for (int32_t round = 1; kept != list || woken != next_list; ++round) {
      const int32_t* const end = woken;
      woken = kept;
      std::swap(list, next_list);
      kept = list;
      for (const int32_t* block = list; block != end; ++block) {
        if (!Sweep<false>(*block, round, kept, woken)) return false;
      }
      const int64_t words = (end - list + 1) * kTileRows * WordLanes();
      if (!meter.Spend({.rounds = 1, .words = words}) && !meter.Earn(CountReached())) return false;
    }
    return true;
  }

  // With kLesser, a distance replaces only a greater one; -1 is the greatest.
  template <bool kLesser>
  void Write(int32_t* field, int64_t pitch) const {
    for (int64_t place = 0; place < strip_blocks_; place += 2) {
      for (int64_t i = 0; i < 2 * strips_; ++i)
        WriteBlock<kLesser>(i / 2, place + i % 2, field, pitch);
    }
  }

 private:
  static int64_t BandRows() { return 2 * kTileRows * WordLanes(); }

  bool IsUpper(int64_t place) const { return place >= lower_blocks_; }
  // How many rows a block's first one lies from the source's, on its own side.
  int64_t DepthOf(int64_t place) const {
    const int64_t on_side = IsUpper(place) ? place - lower_blocks_ : place;
    return on_side / 2 * BandRows() + on_side % 2 * kTileRows;
  }
  int64_t RowAt(int64_t place, int64_t depth) const {
    return IsUpper(place) ? source_.row - 1 - depth : source_.row + depth;
  }
  int64_t Potential(int64_t col) const { return std::abs(col - col / 64 - 63 * mirrored_strips_); }

  // Each colour has an array of first rows and one of last rows, with a gap before each side.
  int64_t EdgeOf(int64_t strip, int64_t place) const {
    return (strip * (strip_blocks_ / 2 + 2) + place / 2 + (IsUpper(place) ? 2 : 1)) * WordLanes();
  }

  void Link(int64_t strip, int64_t place) {
    const int64_t block = strip * strip_blocks_ + place;
    const auto in_strip = [&](int64_t other) {
      return static_cast<int32_t>(other >= 0 && other < strips_ ? other * strip_blocks_ + place
                                                                : nowhere_);
    };
    const int64_t outwards = strip < mirrored_strips_ ? -1 : 1;
    const bool is_innermost = place == 0 || place == lower_blocks_;
    const bool is_outermost = place + 1 == lower_blocks_ || place + 1 == strip_blocks_;
    const bool has_twin = is_innermost && lower_blocks_ < strip_blocks_;
    const int64_t twin = lower_blocks_ - place;
    const int64_t beyond = has_twin                       ? block - place + twin
                           : is_innermost || is_outermost ? nowhere_
                                                          : block + (place % 2 == 1 ? 1 : -1);
    states_[block] = {
        .inner = in_strip(strip - outwards),
        .outer = in_strip(strip + outwards),
        .beyond = static_cast<int32_t>(beyond),
        .edge = static_cast<int32_t>(EdgeOf(strip, place)),
        .seam = static_cast<int32_t>(has_twin ? edge_pitch_ + EdgeOf(strip, twin) - 1 : 0),
        .facing = static_cast<uint8_t>(
            strip == mirrored_strips_ || strip + 1 == mirrored_strips_ ? 0 : 63)};
  }

  HWY_INLINE void Copy(const DoorBits& doors, int64_t strip, int64_t place) const {
    TileBlock& block = blocks_[strip * strip_blocks_ + place];
    const uint64_t inside = 2 * strip + 1 == doors.stride ? UINT32_MAX : UINT64_MAX;
    const auto load = [&](const uint32_t* units) {
      uint64_t bits = 0;
      std::memcpy(&bits, units, sizeof bits);
      return bits & inside;
    };
    const bool is_upper = IsUpper(place);
    const int64_t step = is_upper ? -doors.stride : doors.stride;
    const uint32_t* const ups = doors.down - (is_upper ? 0 : doors.stride);
    for (int64_t lane = 0; lane < WordLanes(); ++lane) {
      const int64_t row = RowAt(place, DepthOf(place) + 2 * kTileRows * lane);
      const int64_t left = is_upper ? row + 1 : rows_ - row;
      const auto copy_rows = [&](int64_t count) {
        int64_t unit = row * doors.stride + 2 * strip;
        HWY_UNROLL(8)
        for (int64_t i = 0; i < kTileRows; ++i, unit += step) {
          block.across[i][lane] = i < count ? load(doors.right + unit) : 0;
          block.entry[i][lane] = i < count ? doors.right[unit - 1] >> 31 : 0;
          block.up[i][lane] = i < count ? load(ups + unit) : 0;
        }
        block.up[kTileRows][lane] = count > kTileRows ? load(ups + unit) : 0;
      };
      left > kTileRows ? copy_rows(kTileRows + 1) : copy_rows(left);
    }
    for (int64_t i = 0; i < kTileRows; ++i) StoreWords(NoWords(), block.reached[i]);
    if (strip >= mirrored_strips_) return;
    for (int64_t i = 0; i < kTileRows; ++i) {
      const Words right = LoadWords(block.across[i]);
      StoreWords(Mirrored(hn::Or(hn::ShiftLeft<1>(right), LoadWords(block.entry[i]))),
                 block.across[i]);
      StoreWords(hn::ShiftRight<63>(right), block.entry[i]);
    }
    for (uint64_t* const up : block.up) StoreWords(Mirrored(LoadWords(up)), up);
  }

  // Adds the block to `kept` if it grew, and its neighbours to `woken`. False if its steps no
  // longer fit a byte.
  template <bool kFirst>
  HWY_INLINE bool Sweep(int32_t index, int32_t round, int32_t*& kept, int32_t*& woken) const {
    TileBlock& block = blocks_[index];
    TileState& state = states_[index];
    if (state.planes == 0) state.first_round = round;
    const auto step = static_cast<unsigned>(round - state.first_round) / 2 + 1;
    if (HWY_UNLIKELY(step >> state.planes != 0)) {
      if (step > UINT8_MAX) return false;
      const int needed = std::max<int>(std::bit_width(step), 4);
      std::memset(block.gray[state.planes], 0, (needed - state.planes) * sizeof(TileBlock::Rows));
      state.planes = static_cast<uint8_t>(needed);
    }
    // After a sleep, several planes must catch up.
    unsigned toggles = (state.step ^ step) ^ (state.step ^ step) >> 1;
    state.step = static_cast<uint8_t>(step);
    for (; (toggles & (toggles - 1)) != 0; toggles &= toggles - 1) {
      TileBlock::Rows& plane = block.gray[std::countr_zero(toggles)];
      HWY_UNROLL(8)
      for (int i = 0; i < kTileRows; ++i) {
        StoreWords(hn::Xor(LoadWords(plane[i]), LoadWords(block.reached[i])), plane[i]);
      }
    }
    TileBlock::Rows& plane = block.gray[std::countr_zero(toggles)];

    const int64_t half = index & 1;
    const int64_t own_edge = half * edge_pitch_ + state.edge;
    const int64_t other_edge = (1 - half) * edge_pitch_ + state.edge;
    const TileBlock::Rows& inner = blocks_[state.inner].reached;
    const TileBlock::Rows& outer = blocks_[state.outer].reached;
    const int facing = state.facing;
    Words above = LoadWords(lasts_ + other_edge - 1 + half), before = LoadWords(block.reached[0]);
    Words first = NoWords(), gained = first, any = first;
    HWY_UNROLL(8)
    for (int i = 0; i < kTileRows; ++i) {
      const Words doors = LoadWords(block.across[i]);
      const Words below =
          LoadWords(i + 1 < kTileRows ? block.reached[i + 1] : firsts_ + other_edge + half);
      const Words back = hn::Or(hn::ShiftRight<1>(before), hn::ShiftLeft<63>(LoadWords(outer[i])));
      Words entered = before;
      if constexpr (!kFirst) {
        entered = hn::OrAnd(hn::OrAnd(before, back, doors), below, LoadWords(block.up[i + 1]));
        entered = hn::OrAnd(entered, hn::ShiftRightSame(LoadWords(inner[i]), facing),
                            LoadWords(block.entry[i]));
        StoreWords(hn::Xor(LoadWords(plane[i]), before), plane[i]);
      }
      above = FloodDoors(hn::OrAnd(entered, above, LoadWords(block.up[i])), doors);
      StoreWords(above, block.reached[i]);
      gained = kFirst ? above : hn::Xor(above, before);
      any = hn::Or(any, gained);
      if (i == 0) {
        first = gained;
        StoreWords(above, firsts_ + own_edge);
        lasts_[state.seam] = hn::GetLane(above);
      }
      before = below;
    }
    StoreWords(above, lasts_ + own_edge);

    const auto wake = [&](int32_t other, bool cause) {
      *woken = other;
      woken += cause & !states_[other].is_listed;
      states_[other].is_listed |= cause;
    };
    const unsigned firsts = LanesWithBits(hn::And(first, LoadWords(block.up[0])));
    const unsigned lasts = LanesWithBits(hn::And(gained, LoadWords(block.up[kTileRows])));
    *kept = index;
    kept += state.is_listed = HasBits(any);
    wake(index ^ 1, (firsts | lasts) != 0);
    wake(state.beyond, ((half == 0 ? firsts : lasts >> (WordLanes() - 1)) & 1) != 0);
    wake(state.inner, LanesWithTopBit(hn::ShiftLeft<63>(any)) != 0);
    wake(state.outer, LanesWithTopBit(any) != 0);
    return true;
  }

  int64_t CountReached() const {
    int64_t nodes = 0;
    for (int64_t block = 0; block < nowhere_; ++block) {
      for (int64_t i = 0; states_[block].planes > 0 && i < kTileRows * WordLanes(); ++i) {
        nodes += static_cast<int64_t>(
            hwy::PopCount(blocks_[block].reached[i % kTileRows][i / kTileRows]));
      }
    }
    return nodes;
  }

  template <bool kLesser>
  HWY_INLINE void WriteBlock(int64_t strip, int64_t place, int32_t* field, int64_t pitch) const {
    const hn::CappedTag<int32_t, 8> d;
    const hn::RebindToUnsigned<decltype(d)> without_sign;
    const hn::Rebind<uint8_t, decltype(d)> bytes;
    const auto lanes = static_cast<int64_t>(hn::Lanes(d));
    const TileBlock& block = blocks_[strip * strip_blocks_ + place];
    const TileState state = states_[strip * strip_blocks_ + place];
    const bool is_mirrored = strip < mirrored_strips_;
    const int64_t cols = std::min<int64_t>(64, cols_ - 64 * strip);
    const auto slope = hn::Set(d, is_mirrored ? -1 : 1);
    const auto stride = hn::Mul(slope, hn::Set(d, static_cast<int32_t>(lanes)));
    const auto ramp = hn::Mul(slope, hn::Iota(d, 0));
    const int64_t offset = Potential(64 * strip) - Potential(source_.col) + state.first_round - 2;
    const int64_t rows_on_side = IsUpper(place) ? source_.row : rows_ - source_.row;
    for (int64_t i = 0; i < std::min(kTileRows, rows_on_side - DepthOf(place)); ++i) {
      EightPlanes binary;
      DecodeGray(block.gray[0][i], kTileRows * 4, state.planes, state.step,
                 LoadWords(block.reached[i]), binary);
      for (int bit = 0; is_mirrored && bit < 8; ++bit) {
        StoreWords(Mirrored(LoadWords(binary[bit])), binary[bit]);
      }
      alignas(32) uint8_t steps[64 * kVectorWords];
      PlanesToBytes(binary, steps);
      for (int64_t lane = 0; lane < WordLanes(); ++lane) {
        const int64_t depth = DepthOf(place) + 2 * kTileRows * lane + i;
        if (depth >= rows_on_side) break;
        auto potential =
            hn::Add(ramp, hn::Set(d, static_cast<int32_t>(offset + depth - depth / kTileRows)));
        int32_t* const out = field + RowAt(place, depth) * pitch + 64 * strip;
        const auto write = [&](int64_t col) HWY_ATTR {
          const auto step = hn::PromoteTo(d, hn::LoadU(bytes, steps + 64 * lane + col));
          auto distance = hn::Or(hn::Add(hn::Add(step, step), potential),
                                 hn::VecFromMask(d, hn::Eq(step, hn::Zero(d))));
          if constexpr (kLesser) {
            distance = hn::BitCast(d, hn::Min(hn::BitCast(without_sign, distance),
                                              hn::BitCast(without_sign, hn::LoadU(d, out + col))));
          }
          potential = hn::Add(potential, stride);
          return distance;
        };
        if (cols == 64) {
          HWY_UNROLL(8)
          for (int64_t col = 0; col < 64; col += lanes) hn::StoreU(write(col), d, out + col);
          continue;
        }
        for (int64_t col = 0; col < cols; col += lanes) {
          if (col + lanes <= cols) {
            hn::StoreU(write(col), d, out + col);
          } else {
            hn::BlendedStore(write(col), hn::FirstN(d, cols - col), d, out + col);
          }
        }
      }
    }
  }

  const int64_t rows_, cols_;
  const Cell source_;
  const int64_t strips_, mirrored_strips_;
  const int64_t lower_blocks_, strip_blocks_;
  const int64_t nowhere_;  // An empty block that lies round the others.
  const int64_t edge_pitch_;
  TileBlock* const blocks_;
  TileState* const states_;
  uint64_t* const firsts_;
  uint64_t* const lasts_;
  int32_t* const lists_;  // Of the blocks to sweep, for each colour.
};

}  // namespace

// The rooms beside a doorway have different colours, so each gets its own search.
void FieldOnChessboard(Leg& leg, ChessboardScratch& scratch, Meter& meter) {
  constexpr int64_t kHugeCells = int64_t{1} << 26;
  const Rooms rooms = Rooms::Of(leg);
  const int64_t rows = rooms.lattice.Rows(leg.grid), cols = rooms.lattice.Cols(leg.grid);
  scratch.doors.Read(leg.grid, rooms.lattice);
  if (rooms.shift == 0) {
    Chessboard board(rows, cols, leg.source, scratch);
    board.Load(scratch.doors.bits());
    if (leg.grid.cells() > kHugeCells) scratch.doors = {};
    if (!board.Search(meter)) return;
    board.Write<false>(leg.field, cols);
    leg.length = LengthInField(leg);
    return;
  }
  const int64_t pitch = (cols + 8) / 8 * 8;
  const int64_t size = (rows + 3) * pitch + RoomMoves::kSlack;
  int32_t* const moves = scratch.moves.Reserve(size) + 2 * pitch;
  std::fill_n(moves - 2 * pitch, size, -1);
  for (int side = 0; side < (rooms.has_two_sources() ? 2 : 1); ++side) {
    Chessboard board(rows, cols, rooms.from[side], scratch);
    board.Load(scratch.doors.bits());
    if (!board.Search(meter)) return;
    board.Write<true>(moves, pitch);
  }
  WriteField(leg, rooms.lattice, {moves, pitch});
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(FieldOnChessboard);

class ChessboardSearch final : public Search {
 public:
  void Answer(const Question& /*question*/, Legs legs, Arena& /*arena*/, Meter& meter) override {
    for (Leg* leg : legs) {
      if (leg->grid.cells() > INT32_MAX) continue;
      HWY_DYNAMIC_DISPATCH(FieldOnChessboard)(*leg, scratch_, meter);
    }
  }

 private:
  ChessboardScratch scratch_;
};

}  // namespace

Kernel ChessboardKernel() {
  return {.name = "chessboard",
          .summary = "the detour sweep away from the source, on tiles that take turns",
          .skills = {.four = kFieldJob},
          .accepts_text =
              "up to 2^31 cells, where no 64x64 of them take over about 500 detours to fill",
          .group_cells = [](const Task&) { return int64_t{0}; },
          .make = MakeSearch<ChessboardSearch>};
}

}  // namespace bitmaze
#endif
