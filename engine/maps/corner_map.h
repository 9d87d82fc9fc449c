// A corner is an open cell that touches a wall only diagonally on some side:
//
//   c . c
//   . # .
//   c . c
//
// A shortest route needs to bend only at corners. So searches skip along rows and columns, by bit
// scans, to the next "stop": a corner or a wall. Where a route may cut corners that does not hold,
// and every open cell is taken for one.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "engine/grid.h"

namespace bitmaze {

// Cells up to one step outside the grid may be asked about, and are walls.
class CornerMap {
 public:
  // Keeps its memory from one grid to the next.
  void Assign(const Grid& grid, bool cuts_corners = false);

  int64_t rows() const { return rows_; }
  int64_t cols() const { return cols_; }
  bool cuts_corners() const { return cuts_corners_; }
  int64_t corner_count() const { return corners_before_.back(); }

  bool IsOpen(Cell cell) const { return Test(open_, Place(cell)); }
  bool IsStop(Cell cell) const { return Test(stops_, Place(cell)); }
  bool CanStepDiagonally(Cell from, int64_t down, int64_t right) const {
    return IsOpen({from.row + down, from.col + right}) &&
           ((IsOpen({from.row + down, from.col}) && IsOpen({from.row, from.col + right})) ||
            cuts_corners_);
  }

  // The cells between `from` and the next stop in a straight direction; or, if those are `enough`
  // or more, some number that is.
  template <int kDown, int kRight>
  int64_t Run(Cell from, int64_t enough = INT64_MAX) const {
    static_assert((kDown == 0) != (kRight == 0));
    const uint64_t* const bits = kDown == 0 ? stops_.data() : stops_by_column_.data();
    const int64_t place = kDown == 0 ? Place(from) : PlaceByColumn(from);
    return kDown + kRight > 0 ? ZerosAfter(bits, place, enough) : ZerosBefore(bits, place, enough);
  }

  // Corners are numbered in reading order.
  int64_t NumberOf(Cell corner) const {
    const int64_t place = Place(corner);
    const uint64_t earlier = (uint64_t{1} << (place & 63)) - 1;
    return corners_before_[place >> 6] +
           std::popcount(open_[place >> 6] & stops_[place >> 6] & earlier);
  }

  template <class Visit>
  void ForEachCorner(Visit visit) const {
    for (int64_t row = 0; row < rows_; ++row) {
      for (int64_t col = 0; col < cols_; col += 64) {
        const int64_t word = Place({row, col}) >> 6;
        for (uint64_t bits = open_[word] & stops_[word]; bits != 0; bits &= bits - 1) {
          visit(Cell{row, col + std::countr_zero(bits)});
        }
      }
    }
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  // A plane is a guard word, a line of walls, the lines, a line of walls and a guard word. Each
  // line ends in at least one wall, which also stands before the next line.
  int64_t Place(Cell cell) const { return 64 + (cell.row + 1) * pitch_ + cell.col; }
  int64_t PlaceByColumn(Cell cell) const { return 64 + (cell.col + 1) * column_pitch_ + cell.row; }

  static bool Test(const std::vector<uint64_t>& bits, int64_t place) {
    return ((bits[place >> 6] >> (place & 63)) & 1) != 0;
  }

  // Loads at any byte see 56 cells or more, so a short run never needs a second one.
  static uint64_t LoadAtByte(const uint64_t* bits, int64_t byte) {
    uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(bits) + byte, sizeof word);
    return word;
  }
  static int64_t ZerosAfter(const uint64_t* bits, int64_t place, int64_t enough) {
    for (int64_t zeros = 0;; zeros += 56) {
      const int64_t at = place + 1 + zeros;
      const int more =
          std::countr_zero((LoadAtByte(bits, at >> 3) >> (at & 7)) | uint64_t{1} << 56);
      if (more < 56 || zeros + 56 >= enough) return zeros + more;
    }
  }
  static int64_t ZerosBefore(const uint64_t* bits, int64_t place, int64_t enough) {
    for (int64_t zeros = 0;; zeros += 56) {
      const int64_t at = place - 1 - zeros;
      const int more = std::countl_zero((LoadAtByte(bits, (at >> 3) - 7) << (7 - (at & 7))) | 0x80);
      if (more < 56 || zeros + 56 >= enough) return zeros + more;
    }
  }

  void FindStops();
  void TransposeStops();

  int64_t rows_ = 0;
  int64_t cols_ = 0;
  bool cuts_corners_ = false;
  int64_t pitch_ = 0;         // In bits, a multiple of 64.
  int64_t column_pitch_ = 0;  // A multiple of 8, so that a flat map stays small.
  std::vector<uint64_t> open_;
  std::vector<uint64_t> stops_;
  std::vector<uint64_t> stops_by_column_;
  std::vector<int64_t> corners_before_;  // For each word.
};

}  // namespace bitmaze
