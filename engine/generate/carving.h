// What the families of mazes are carved with. Each Carve function starts from solid wall.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/generate/random.h"
#include "engine/grid.h"

namespace bitmaze {

// Bit rows, laid out as in Grid, while they can still be written.
struct Canvas {
  uint64_t* words = nullptr;
  int64_t rows = 0;
  int64_t cols = 0;
  bool framed = true;  // Whether a lattice on it has an outer wall.

  Grid grid() const { return {words, rows, cols}; }
  uint64_t* Row(int64_t row) const { return words + row * WordsPerRow(cols); }
  bool IsOpen(Cell cell) const { return grid().IsOpen(cell); }
  void Open(Cell cell) const { SetBit(Row(cell.row), cell.col); }
  // The rectangle with these opposite corners, both included.
  void OpenBox(Cell one, Cell other) const;
};

// Rooms at odd coordinates inside an outer wall, with a door or a wall between neighbours.
// Without the outer wall, for which a side of 1 or 2 has no space, they are at even coordinates.
class RoomLattice {
 public:
  // The sides of a room are numbered so that `side ^ 1` is the opposite one.
  static constexpr int kDown = 0, kUp = 1, kRight = 2, kLeft = 3;

  explicit RoomLattice(const Canvas& canvas)
      : canvas_(canvas),
        first_{canvas.framed && canvas.rows > 2 ? 1 : 0, canvas.framed && canvas.cols > 2 ? 1 : 0},
        rows_((canvas.rows + 1) / 2 - first_.row),
        cols_((canvas.cols + 1) / 2 - first_.col) {}

  static Cell Beside(Cell cell, int side) {
    const int step = 1 - 2 * (side & 1);
    return {cell.row + (side < kRight ? step : 0), cell.col + (side < kRight ? 0 : step)};
  }

  int64_t rows() const { return rows_; }
  int64_t cols() const { return cols_; }
  int64_t count() const { return rows_ * cols_; }
  int64_t Index(Cell room) const { return room.row * cols_ + room.col; }
  bool Contains(Cell room) const { return Grid{nullptr, rows_, cols_}.Contains(room); }
  Cell Pixel(Cell room) const { return {first_.row + 2 * room.row, first_.col + 2 * room.col}; }

  bool IsOpen(Cell room) const { return canvas_.IsOpen(Pixel(room)); }
  void Open(Cell room) const { canvas_.Open(Pixel(room)); }
  // There must be a room on that side.
  bool HasDoor(Cell room, int side) const { return canvas_.IsOpen(Beside(Pixel(room), side)); }
  void OpenDoor(Cell room, int side) const { canvas_.Open(Beside(Pixel(room), side)); }

 private:
  Canvas canvas_;
  Cell first_;
  int64_t rows_;
  int64_t cols_;
};

// An edge that Kruskal's algorithm cannot judge within one tile.
struct DeferredDoor {
  uint32_t weight;
  uint32_t one, other;  // Rooms on the rims of tiles, by their numbers in CarvingScratch::rim_sets.
  uint32_t door;        // Twice the room's index, plus 1 if it leads right and not down.
};

// Kept from one maze to the next, so that carving allocates nothing.
struct CarvingScratch {
  std::vector<uint8_t> sides;  // Two bits for each room.
  std::vector<uint32_t> list;
  std::vector<uint32_t> sets, rims, rim_sets, rims_above, rims_left;
  std::vector<DeferredDoor> deferred;
};

struct Carving {
  Canvas canvas;
  Chance density;
  MazeRandom& random;
  CarvingScratch& scratch;
};

void CarveOpen(const Carving& carving);
void CarveScatter(const Carving& carving);
void CarveRooms(const Carving& carving);
void CarveSnake(const Carving& carving);
void CarveSpiral(const Carving& carving);

// These need a lattice of at least two rooms each way.
void CarveBacktracker(const Carving& carving);
void CarveBraid(const Carving& carving);
void CarveKruskal(const Carving& carving);
void CarvePrim(const Carving& carving);
void CarveWilson(const Carving& carving);

}  // namespace bitmaze
