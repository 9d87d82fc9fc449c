#include "engine/search/shortcuts.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace bitmaze {
namespace {

// The 64 cells of a row from the column `8 * byte` on. Past the row's last word they are anything.
uint64_t CellsFrom(const uint64_t* row, int64_t byte) {
  uint64_t bits = 0;
  std::memcpy(&bits, reinterpret_cast<const char*>(row) + byte, sizeof bits);
  return bits;
}

constexpr uint64_t FloodRight(uint64_t open, uint64_t entered) {
  const uint64_t seeds = entered & open;
  return (open & ~(open + seeds)) | seeds;
}

}  // namespace

// One word of each row is flooded, and it slides along with the line. Nothing moves left, so what
// lies right of the goal does not matter.
bool HasDirectRoute(const Grid& grid, Cell from, Cell to) {
  constexpr int64_t kBehind = 28;       // Columns from the word's first to the line.
  constexpr int64_t kLongestSlide = 3;  // Bytes.
  constexpr int kFractionBits = 24;
  if (from.col > to.col) std::swap(from, to);
  const int64_t rows = std::abs(to.row - from.row);
  const int64_t slope = ((to.col - from.col) << kFractionBits) / (rows + 1);
  const int64_t step = from.row < to.row ? grid.stride() : -grid.stride();

  int64_t byte = from.col >> 3;
  uint64_t reached = uint64_t{1} << (from.col & 7);
  const auto flood_up_to = [&](const uint64_t* row, int64_t last_byte) {
    do {
      const int64_t slide = std::clamp<int64_t>(last_byte - byte, 0, kLongestSlide);
      byte += slide;
      reached = FloodRight(CellsFrom(row, byte), reached >> 8 * slide);
    } while (byte < last_byte && reached != 0);
  };
  const uint64_t* row = grid.Row(from.row);
  flood_up_to(row, byte);
  int64_t edge = ((from.col - kBehind) << kFractionBits) + slope / 2;
  for (int64_t i = 0; i < rows && reached != 0; ++i) {
    row += step;
    edge += slope;
    flood_up_to(row, edge >> (kFractionBits + 3));
  }
  flood_up_to(row, (to.col - kBehind) >> 3);
  return reached != 0 && (reached >> (to.col - 8 * byte) & 1) != 0;
}

// Floods a window round the cell until the flood stops or touches a side that is not the grid's.
bool IsSealedIn(const Grid& grid, Cell cell, Cell other) {
  constexpr int64_t kRadius = 20;
  const int64_t top = std::max<int64_t>(0, cell.row - kRadius);
  const int64_t rows = std::min(grid.rows, cell.row + kRadius + 1) - top;
  const int64_t byte = std::max<int64_t>(0, cell.col - 28) >> 3;
  const int64_t cols = std::min<int64_t>(64, grid.cols - 8 * byte);
  const uint64_t inside = ~uint64_t{0} >> (64 - cols);
  const uint64_t sides = (byte > 0 ? 1 : 0) | (cols == 64 ? uint64_t{1} << 63 : 0);

  std::array<uint64_t, 2 * kRadius + 3> window{};
  uint64_t* const reached = window.data() + 1;
  const int64_t middle = cell.row - top;
  reached[middle] = uint64_t{1} << (cell.col - 8 * byte);
  for (uint64_t gained = 1; gained != 0;) {
    gained = 0;
    for (const int64_t step : {1, -1}) {
      for (int64_t row = middle; row >= 0 && row < rows; row += step) {
        const uint64_t before = reached[row];
        const uint64_t open = CellsFrom(grid.Row(top + row), byte) & inside;
        const uint64_t entered = (before | reached[row - 1] | reached[row + 1]) & open;
        reached[row] = FloodRight(open, entered | entered >> 1);
        if (reached[row] == 0) break;
        if ((reached[row] & sides) != 0 || std::abs(row - middle) == kRadius) return false;
        gained |= reached[row] ^ before;
      }
    }
  }
  const Grid pocket = {reached, rows, cols};
  const Cell place = {other.row - top, other.col - 8 * byte};
  return !pocket.Contains(place) || !pocket.IsOpen(place);
}

// Walls that touch at a corner stop every move but a diagonal that may cut corners.
bool IsCutAt(const Grid& grid, int64_t word, Moves moves) {
  const int slant = moves == Moves::kEight ? 0 : 1;
  uint64_t chains = UINT64_MAX;
  for (int64_t row = 0; row < grid.rows && chains != 0; ++row) {
    chains = (chains | chains << slant | chains >> slant) & ~grid.Row(row)[word];
  }
  return chains != 0;
}

ColumnWindow WindowAround(const Grid& grid, Cell source, Moves moves, int32_t breaks) {
  const auto last_word = [&](int64_t step, int64_t edge) {
    int64_t word = source.col / 64;
    for (int64_t cuts = 0; word != edge && cuts <= breaks;) {
      word += step;
      cuts += IsCutAt(grid, word, moves) ? 1 : 0;
    }
    return word;
  };
  const int64_t first_col = 64 * last_word(-1, 0);
  return {first_col, std::min(grid.cols, 64 * last_word(1, grid.stride() - 1) + 64) - first_col};
}

}  // namespace bitmaze
