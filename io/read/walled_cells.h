// Mazes whose walls lie between their cells, so that the same walls make the same maze in any
// format.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/cat.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// The raster of a record whose cells start walled in. Its border always stays closed.
class WalledCells {
 public:
  static constexpr int kNorth = 1, kEast = 2, kSouth = 4, kWest = 8;
  static constexpr int kAllWalls = kNorth | kEast | kSouth | kWest;

  // Fails the record if the size is not allowed; nothing else may then be called.
  WalledCells(int64_t rows, int64_t cols, RecordBuilder& builder)
      : rows_(rows),
        cols_(cols),
        stride_(WordsPerRow(2 * cols + 1)),
        words_(builder.NewGrid(2 * rows + 1, 2 * cols + 1, 2)) {
    if (words_ == nullptr) return;
    std::fill_n(words_, (2 * rows + 1) * stride_, 0);
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t col = 0; col < cols; ++col) SetBit(Line(2 * row + 1), 2 * col + 1);
    }
  }

  static constexpr Cell Pixel(Cell cell) { return {2 * cell.row + 1, 2 * cell.col + 1}; }

  // The cells are neighbours.
  void OpenBetween(Cell one, Cell other) {
    SetBit(Line(one.row + other.row + 1), one.col + other.col + 1);
  }
  void OpenWest(Cell cell) { SetBit(Line(2 * cell.row + 1), 2 * cell.col); }
  void OpenNorth(Cell cell) { SetBit(Line(2 * cell.row), 2 * cell.col + 1); }

  // `walls_at(cell)` gives the bits of a cell's walls. Both sides of a wall must have it.
  template <class WallsAt>
  void OpenByBits(const WallsAt& walls_at, RecordBuilder& builder) {
    for (Cell cell; cell.row < rows_ && !builder.failed(); ++cell.row) {
      for (cell.col = 0; cell.col < cols_; ++cell.col) {
        const int walls = walls_at(cell);
        const bool north = (walls & kNorth) != 0;
        const bool west = (walls & kWest) != 0;
        if (walls > kAllWalls ||
            (cell.row > 0 && north != ((walls_at(After(cell, Step::kUp)) & kSouth) != 0)) ||
            (cell.col > 0 && west != ((walls_at(After(cell, Step::kLeft)) & kEast) != 0))) {
          return builder.Fail(Cat("the cell at row ", cell.row, ", column ", cell.col,
                                  walls > kAllWalls ? " has bits that are not walls"
                                                    : " disagrees with its neighbour about a wall",
                                  "; the file is damaged, or its bits mean other sides"));
        }
        if (cell.row > 0 && !north) OpenNorth(cell);
        if (cell.col > 0 && !west) OpenWest(cell);
      }
    }
  }

  Shape shape() const { return {rows_, cols_}; }

 private:
  uint64_t* Line(int64_t row) { return words_ + row * stride_; }

  int64_t rows_;
  int64_t cols_;
  int64_t stride_;
  uint64_t* words_;
};

}  // namespace bitmaze
