#include "engine/search/features.h"

#include <algorithm>

#include "engine/search/shortcuts.h"

namespace bitmaze {
namespace {

// Adds up the 32 fields of two bits, which costs less than a portable popcount.
constexpr int64_t SumOfPairs(uint64_t bits) {
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return static_cast<int64_t>(bits * 0x0101010101010101 >> 56);
}
static_assert(SumOfPairs(2 * kEvenBits) == 64);

}  // namespace

bool LooksStraight(const Grid& grid) {
  if (grid.rows < 4) return false;
  const int64_t stride = grid.stride();
  const int64_t samples = std::clamp<int64_t>(grid.word_count() / 32, 8, 24);
  const int64_t inner_rows = grid.rows - 2;
  const int64_t step = (inner_rows / (samples + 1)) | 1;  // Odd, to see both rooms and doors.
  int64_t busy_left = samples / 8;
  for (int64_t i = 0, row = 0, word = 0; i < samples; ++i) {
    row += row + step < inner_rows ? step : step - inner_rows;
    word = word + 1 < stride ? word + 1 : 0;
    const uint64_t* const at = grid.Row(row + 1) + word;
    const uint64_t up = at[-stride], down = at[stride], left = *at << 1, right = *at >> 1;
    uint64_t bends = *at & (up | down) & (left | right);
    const uint64_t forks = bends & ((up & down) | (left & right));
    // A winding corridor bends twice in a row.
    bends &= bends - 1;
    bends &= bends - 1;
    if ((forks | bends) != 0 && --busy_left < 0) return false;
  }
  return true;
}

bool LooksCrowded(const Grid& grid) {
  const int64_t whole_words = grid.cols / 64;
  if (whole_words == 0) return false;
  const int64_t samples = std::min<int64_t>(grid.rows, 48);
  const int64_t step = grid.rows / samples * grid.stride();
  int64_t open = 0;
  for (int64_t i = 0, word = 0; i < samples; ++i, word = word + 1 < whole_words ? word + 1 : 0) {
    const uint64_t bits = grid.words[i * step + word];
    open += SumOfPairs(bits - (bits >> 1 & kEvenBits));
    if (i == 5 && 100 * open > 68 * 64 * 6) return false;
  }
  return 100 * open < 62 * 64 * samples;
}

bool IsCutStrip(const Grid& grid) {
  if (grid.rows >= 16) return false;
  for (int64_t word = 0; word < std::min<int64_t>(grid.cols / 64, 64); ++word) {
    if (IsCutAt(grid, word, Moves::kFour)) return true;
  }
  return false;
}

// A tree has a door for each room, and about as many forks as dead ends: a tenth of the rooms if it
// was carved depth first, and a quarter or more otherwise. Edge rows would bias a band, so a short
// lattice is counted from top to bottom.
Texture TextureOf(const Grid& grid, Lattice lattice) {
  const int64_t stride = grid.stride();
  const int64_t rows = lattice.Rows(grid);
  const int64_t band = rows <= 12 ? rows : std::min(rows - 2, std::max<int64_t>(4, 12 / stride));
  const int64_t words = std::min(stride, std::max<int64_t>(1, 24 / std::max<int64_t>(band, 1)));
  const int col = lattice.col;
  int64_t doors = 0;
  int64_t forks = 0;
  for (int64_t row = (rows - band) / 2, end = row + band; row < end; ++row) {
    const uint64_t* const here = grid.Row(2 * row + lattice.row);
    for (int64_t i = 0; i < words; ++i) {
      const uint64_t up = row > 0 ? here[i - stride] >> col : 0;
      const uint64_t down = row + 1 < rows ? here[i + stride] >> col & kEvenBits : 0;
      const uint64_t right = here[i] >> 1 >> col, left = here[i] << 1 >> col;
      doors += SumOfPairs((here[i] >> (1 - col) & kEvenBits) + down);
      const uint64_t three = (up & down & (left | right)) | (left & right & (up | down));
      forks += SumOfPairs(three & kEvenBits);
    }
  }
  const int64_t rooms = band * std::min(lattice.Cols(grid), 32 * words);
  if (100 * doors > 105 * rooms) return Texture::kBraided;
  return 100 * forks > 17 * rooms ? Texture::kBushy : Texture::kWinding;
}

}  // namespace bitmaze
