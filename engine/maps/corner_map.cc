#include "engine/maps/corner_map.h"

#include <algorithm>
#include <array>

namespace bitmaze {
namespace {

constexpr uint64_t kAllStops = ~uint64_t{0};

// Swaps the two off-diagonal quarters of every square, from the whole block down to 2x2.
void TransposeBlock(std::array<uint64_t, 64>& block) {
  uint64_t low = 0x00000000ffffffff;
  for (int half = 32; half != 0; half >>= 1, low ^= low << half) {
    for (int first = 0; first < 64; first += 2 * half) {
      for (int row = first; row < first + half; ++row) {
        const uint64_t change = ((block[row] >> half) ^ block[row + half]) & low;
        block[row] ^= change << half;
        block[row + half] ^= change;
      }
    }
  }
}

}  // namespace

void CornerMap::Assign(const Grid& grid, bool cuts_corners) {
  cuts_corners_ = cuts_corners;
  rows_ = grid.rows;
  cols_ = grid.cols;
  pitch_ = 64 * WordsPerRow(cols_ + 1);
  column_pitch_ = (rows_ + 8) / 8 * 8;
  open_.assign((rows_ + 2) * (pitch_ / 64) + 2, 0);
  for (int64_t row = 0; row < rows_; ++row) {
    std::copy_n(grid.Row(row), grid.stride(), &open_[Place({row, 0}) / 64]);
  }
  FindStops();
  TransposeStops();
}

void CornerMap::FindStops() {
  const auto left_of = [](const uint64_t* at) { return (at[0] << 1) | (at[-1] >> 63); };
  const auto right_of = [](const uint64_t* at) { return (at[0] >> 1) | (at[1] << 63); };
  stops_.assign(open_.size(), kAllStops);
  corners_before_.assign(open_.size(), 0);
  const int64_t stride = pitch_ / 64;
  const int64_t end = Place({rows_, 0}) / 64;
  int64_t corners = 0;
  for (int64_t word = Place({0, 0}) / 64; word < end; ++word) {
    const uint64_t* const here = &open_[word];
    uint64_t bends = cuts_corners_ ? kAllStops : 0;
    for (const uint64_t* const beside : {here - stride, here + stride}) {
      const uint64_t on_left = left_of(here) & ~left_of(beside);
      const uint64_t on_right = right_of(here) & ~right_of(beside);
      bends |= *beside & (on_left | on_right);
    }
    stops_[word] = ~*here | bends;
    corners_before_[word] = corners;
    corners += std::popcount(*here & bends);
  }
  corners_before_.back() = corners;
}

void CornerMap::TransposeStops() {
  stops_by_column_.assign(WordsPerRow((cols_ + 2) * column_pitch_) + 2, kAllStops);
  char* const bytes = reinterpret_cast<char*>(stops_by_column_.data());
  std::array<uint64_t, 64> block;
  for (int64_t top = 0; top < rows_; top += 64) {
    const size_t size = std::min<int64_t>(64, column_pitch_ - top) / 8;
    for (int64_t left = 0; left < cols_; left += 64) {
      for (int64_t i = 0; i < 64; ++i) {
        block[i] = top + i < rows_ ? stops_[Place({top + i, left}) / 64] : kAllStops;
      }
      TransposeBlock(block);
      for (int64_t i = 0; i < 64 && left + i < cols_; ++i) {
        std::memcpy(bytes + PlaceByColumn({top, left + i}) / 8, &block[i], size);
      }
    }
  }
}

}  // namespace bitmaze
