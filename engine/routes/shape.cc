#include "engine/routes/shape.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/routes/shape.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

HWY_INLINE void Tally(uint64_t reached, uint64_t dead_ends, uint64_t forks, ShapeCounts& shape) {
  shape.reachable += static_cast<int64_t>(hwy::PopCount(reached));
  shape.dead_ends += static_cast<int64_t>(hwy::PopCount(reached & dead_ends));
  shape.forks += static_cast<int64_t>(hwy::PopCount(reached & forks));
}

// For each cell of a word: whether the cell at `offset` from it, at most two columns away, is open.
HWY_INLINE uint64_t OpenAt(const Grid& grid, int64_t row, int64_t word, Cell offset) {
  row += offset.row;
  if (row < 0 || row >= grid.rows) return 0;
  const uint64_t* const at = grid.Row(row) + word;
  if (offset.col > 0) {
    return (at[0] >> offset.col) | (word + 1 < grid.stride() ? at[1] << (64 - offset.col) : 0);
  }
  if (offset.col < 0) return (at[0] << -offset.col) | (word > 0 ? at[-1] >> (64 + offset.col) : 0);
  return at[0];
}

// The cells of a word from which one of the user's moves in this direction is possible.
HWY_INLINE uint64_t CanMove(const Grid& grid, Moves moves, int64_t row, int64_t word, Step step) {
  const Cell offset = After({}, step);
  uint64_t can = OpenAt(grid, row, word, offset);
  if (grid.scale == 2) can &= OpenAt(grid, row, word, After(offset, step));
  if (moves != Moves::kEight && step >= Step::kDownLeft) {
    can &= OpenAt(grid, row, word, {offset.row, 0}) & OpenAt(grid, row, word, {0, offset.col});
  }
  return can;
}

template <int kSteps>
ShapeCounts TallyAnyMoves(const Grid grid, const uint64_t* reached, Moves moves) {
  ShapeCounts shape = {0, 0, 0};
  const uint64_t user_columns = grid.scale == 1 ? ~uint64_t{0} : ~kEvenBits;
  for (int64_t row = grid.scale - 1; row < grid.rows; row += grid.scale) {
    for (int64_t word = 0; word < grid.stride(); ++word) {
      uint64_t one = 0, two = 0, three = 0;  // Cells with at least so many neighbours.
      HWY_UNROLL(8)
      for (int step = 0; step < kSteps; ++step) {
        const uint64_t can = CanMove(grid, moves, row, word, static_cast<Step>(step));
        three |= two & can;
        two |= one & can;
        one |= can;
      }
      Tally(reached[row * grid.stride() + word] & user_columns, one & ~two, three, shape);
    }
  }
  return shape;
}

// Takes the grid as one run of words. Those of the first and the last row lack a neighbour that
// could be loaded, so they go one by one.
template <bool kOneWord>
ShapeCounts TallyFourMoves(const Grid grid, const uint64_t* reached) {
  ShapeCounts shape = {0, 0, 0};
  const int64_t stride = kOneWord ? 1 : grid.stride();
  const int64_t size = grid.word_count();
  const auto tally_word = [&](int64_t i) {
    const uint64_t here = grid.words[i];
    const uint64_t up = i >= stride ? grid.words[i - stride] : 0;
    const uint64_t down = i + stride < size ? grid.words[i + stride] : 0;
    const uint64_t left = here << 1 | (i % stride > 0 ? grid.words[i - 1] >> 63 : 0);
    const uint64_t right = here >> 1 | (i % stride + 1 < stride ? grid.words[i + 1] << 63 : 0);
    const uint64_t three = (left & right & (up | down)) | (up & down & (left | right));
    Tally(reached[i], (left ^ right ^ up ^ down) & ~three, three, shape);
  };
  const hn::RebindToSigned<WordTag> d;
  const auto unless = [&](auto is_edge, Words bits) HWY_ATTR {
    return hn::IfThenZeroElse(hn::RebindMask(WordTag(), is_edge), bits);
  };
  int64_t places[kVectorWords];  // Of each lane's word in its row.
  for (int64_t lane = 0; lane < kVectorWords; ++lane) places[lane] = lane % stride;
  auto place = hn::LoadU(d, places);
  const auto step = hn::Set(d, WordLanes() % stride), last = hn::Set(d, stride - 1);
  Words cells = NoWords(), dead_ends = cells, forks = cells;
  int64_t i = 0;
  while (i < stride) tally_word(i++);
  for (; i + WordLanes() + stride <= size; i += WordLanes()) {
    const uint64_t* const at = grid.words + i;
    const Words up = LoadWords(at - stride), down = LoadWords(at + stride);
    Words left = hn::ShiftLeft<1>(LoadWords(at)), right = hn::ShiftRight<1>(LoadWords(at));
    if constexpr (!kOneWord) {
      left =
          hn::Or(left, unless(hn::Eq(place, hn::Zero(d)), hn::ShiftRight<63>(LoadWords(at - 1))));
      right = hn::Or(right, unless(hn::Eq(place, last), hn::ShiftLeft<63>(LoadWords(at + 1))));
      place = hn::Add(place, step);
      place = hn::Sub(place, hn::IfThenElseZero(hn::Gt(place, last), hn::Set(d, stride)));
    }
    TallyCells(LoadWords(reached + i), up, down, left, right, cells, dead_ends, forks);
  }
  while (i < size) tally_word(i++);
  const auto total = [](Words sums) HWY_ATTR {
    return static_cast<int64_t>(hn::GetLane(hn::SumOfLanes(WordTag(), sums)));
  };
  return {shape.reachable + total(cells), shape.dead_ends + total(dead_ends),
          shape.forks + total(forks)};
}

}  // namespace

ShapeCounts TallyShape(const Grid& grid, const uint64_t* reached, Moves moves) {
  if (moves != Moves::kFour) return TallyAnyMoves<8>(grid, reached, moves);
  if (grid.scale == 2) return TallyAnyMoves<4>(grid, reached, moves);
  return grid.stride() == 1 ? TallyFourMoves<true>(grid, reached)
                            : TallyFourMoves<false>(grid, reached);
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {
namespace {

HWY_EXPORT(TallyShape);

bool IsFull(const Grid& nodes) {
  const int64_t last = nodes.stride() - 1;
  const uint64_t edge = LowBits(nodes.cols - 64 * last);
  uint64_t missing = 0;
  for (int64_t row = 0; row < nodes.rows && missing == 0; ++row) {
    for (int64_t i = 0; i < last; ++i) missing |= ~nodes.Row(row)[i];
    missing |= ~nodes.Row(row)[last] & edge;
  }
  return missing == 0;
}

}  // namespace

ShapeCounts ShapeOfCells(const Grid& grid, const uint64_t* reached, Moves moves) {
  return HWY_DYNAMIC_DISPATCH(TallyShape)(grid, reached, moves);
}

// The cells that are reached are those rooms, and the open doors beside them.
ShapeCounts ShapeOfRooms(const Grid& grid, Lattice lattice, const Grid& reached,
                         Scratch<uint64_t>& scratch) {
  if (lattice.shift == 0) return ShapeOfCells(grid, reached.words, Moves::kFour);
  if (IsFull(reached)) return ShapeOfCells(grid, grid.words, Moves::kFour);
  const int64_t stride = grid.stride();
  const int64_t size = (grid.rows + 2) * stride + 2;
  uint64_t* const cells = scratch.Reserve(size) + stride + 1;
  std::fill_n(cells - stride - 1, size, 0);
  for (int64_t row = 0; row < reached.rows; ++row) {
    uint64_t* at = cells + (2 * row + lattice.row) * stride;
    for (int64_t i = 0; 32 * i < reached.cols; ++i, ++at) {
      const auto half = static_cast<uint32_t>(reached.Row(row)[i / 2] >> (i % 2 * 32));
      const uint64_t rooms = SpreadToEvenBits(half) << lattice.col;
      at[0] |= rooms | rooms << 1 | rooms >> 1;
      at[-stride] |= rooms;
      at[stride] |= rooms;
      if (i > 0) at[-1] |= rooms << 63;
      if (i + 1 < stride) at[1] |= rooms >> 63;
    }
  }
  for (int64_t i = 0; i < grid.word_count(); ++i) cells[i] &= grid.words[i];
  return ShapeOfCells(grid, cells, Moves::kFour);
}

}  // namespace bitmaze
#endif
