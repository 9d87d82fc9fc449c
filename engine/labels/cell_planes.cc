#include "engine/labels/cell_planes.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/labels/cell_planes.cc"
#include "hwy/foreach_target.h"
// This must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// It takes the field for one long row, so the moves across the left and right edges are wrong.
void CompareNeighbours(const int32_t* field, int64_t cells, int64_t cols, Moves moves,
                       uint8_t* lowering) {
  const hn::ScalableTag<int32_t> d;
  const hn::Rebind<uint8_t, decltype(d)> bytes;
  for (int64_t at = 0; at < cells; at += static_cast<int64_t>(hn::Lanes(d))) {
    const int32_t* const cell = field + at;
    const auto own = hn::LoadU(d, cell);
    const auto lower =
        hn::IfThenElse(hn::Gt(own, hn::Zero(d)), hn::Sub(own, hn::Set(d, 1)), hn::Set(d, -2));
    auto found = hn::Zero(d);
    for (int step = 0; step < 4; ++step) {
      const Cell to = After({}, static_cast<Step>(step));
      const auto is_lower = hn::Eq(hn::LoadU(d, cell + to.row * cols + to.col), lower);
      found = hn::Or(found, hn::IfThenElseZero(is_lower, hn::Set(d, 1 << step)));
    }
    for (int step = 4; step < StepCount(moves); ++step) {
      const Cell to = After({}, static_cast<Step>(step));
      auto is_lower = hn::Eq(hn::LoadU(d, cell + to.row * cols + to.col), lower);
      if (moves == Moves::kEightStrict) {
        // An open cell beside a reached one is reached too, so a negative side is a wall.
        const auto sides = hn::Or(hn::LoadU(d, cell + to.row * cols), hn::LoadU(d, cell + to.col));
        is_lower = hn::And(is_lower, hn::Gt(sides, hn::Set(d, -1)));
      }
      found = hn::Or(found, hn::IfThenElseZero(is_lower, hn::Set(d, 1 << step)));
    }
    hn::StoreU(hn::DemoteTo(bytes, found), bytes, lowering + at);
  }
}

}  // namespace
}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(CompareNeighbours);

void FindLoweringMoves(const int32_t* field, const Grid& grid, Moves moves, uint8_t* lowering) {
  constexpr uint8_t kLeftward = 2 | 16 | 64;
  constexpr uint8_t kRightward = 4 | 32 | 128;
  HWY_DYNAMIC_DISPATCH(CompareNeighbours)(field, grid.cells(), grid.cols, moves, lowering);
  for (uint8_t* row = lowering; row < lowering + grid.cells(); row += grid.cols) {
    row[0] &= ~kLeftward;
    row[grid.cols - 1] &= ~kRightward;
  }
}

void UnpackWalls(const Grid& grid, uint8_t* walls) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  const Grid own = grid;  // The stores below could alias the caller's.
  for (int64_t row = 0; row < own.rows; ++row, walls += own.cols) {
    for (int64_t col = 0; col < own.cols; col += 8) {
      // Copies the eight bits to each byte, keeps bit i in byte i, and moves it to the bottom.
      const uint64_t bits = ~own.Row(row)[col >> 6] >> (col & 63) & 0xff;
      const uint64_t spread = (((bits * kOnes) & 0x8040201008040201) + 0x7f * kOnes) >> 7 & kOnes;
      std::memcpy(walls + col, &spread, sizeof spread);
    }
  }
}

}  // namespace bitmaze
#endif
