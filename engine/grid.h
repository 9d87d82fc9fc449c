#pragma once

#include <cstdint>

namespace bitmaze {

// A place in the raster, from 0; row 0 is the top.
struct Cell {
  int64_t row = 0;
  int64_t col = 0;
  friend constexpr bool operator==(Cell, Cell) = default;
};

constexpr int64_t WordsPerRow(int64_t cols) { return (cols + 63) >> 6; }

// `count` is from 1 to 64.
constexpr uint64_t LowBits(int64_t count) { return ~uint64_t{0} >> (64 - count); }

// A view of immutable bit rows. Bit `col % 64` of word `col / 64` is set where the cell is open,
// and the bits past the last column are clear. Rows follow each other with no gap. The 64 bytes
// before and after the rows may be read, and hold anything.
struct Grid {
  const uint64_t* words = nullptr;
  int64_t rows = 0;
  int64_t cols = 0;
  // 2 where walls lie between cells: the raster is then (2R+1) x (2C+1). See scale.h.
  int32_t scale = 1;

  constexpr int64_t stride() const { return WordsPerRow(cols); }
  constexpr int64_t cells() const { return rows * cols; }
  constexpr int64_t word_count() const { return rows * stride(); }
  constexpr const uint64_t* Row(int64_t row) const { return words + row * stride(); }
  constexpr bool Contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  // The cell must lie inside the grid.
  constexpr bool IsOpen(Cell cell) const {
    return ((Row(cell.row)[cell.col >> 6] >> (cell.col & 63)) & 1) != 0;
  }
};

constexpr void SetBit(uint64_t* row, int64_t col) { row[col >> 6] |= uint64_t{1} << (col & 63); }
constexpr void ClearBit(uint64_t* row, int64_t col) {
  row[col >> 6] &= ~(uint64_t{1} << (col & 63));
}

}  // namespace bitmaze
