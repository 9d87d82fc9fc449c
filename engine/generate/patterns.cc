// The families that are drawn directly, with no spanning tree.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/generate/carving.h"

namespace bitmaze {
namespace {

constexpr uint64_t BitsUpTo(int64_t col) { return ~uint64_t{0} >> (63 - (col & 63)); }

// Where the room that begins at `first` ends: at its wall, or at the grid's edge.
int64_t RoomEnd(int64_t first, int64_t side, MazeRandom& random) {
  constexpr int64_t kNarrowest = 3;
  constexpr int64_t kWidest = 12;
  const int64_t space = side - first - 1 - kNarrowest;  // Leaves enough for one more room.
  if (space < kNarrowest) return side;
  return first + kNarrowest + random.Below(std::min(space, kWidest) - kNarrowest + 1);
}

}  // namespace

void Canvas::OpenBox(Cell one, Cell other) const {
  const int64_t left = std::min(one.col, other.col);
  const int64_t right = std::max(one.col, other.col);
  for (int64_t row = std::min(one.row, other.row); row <= std::max(one.row, other.row); ++row) {
    uint64_t* const bits = Row(row);
    uint64_t mask = ~uint64_t{0} << (left & 63);
    for (int64_t word = left >> 6; word < right >> 6; ++word) {
      bits[word] |= std::exchange(mask, ~uint64_t{0});
    }
    bits[right >> 6] |= mask & BitsUpTo(right);
  }
}

void CarveOpen(const Carving& carving) {
  carving.canvas.OpenBox({0, 0}, {carving.canvas.rows - 1, carving.canvas.cols - 1});
}

void CarveScatter(const Carving& carving) {
  const Canvas canvas = carving.canvas;
  const int64_t stride = WordsPerRow(canvas.cols);
  for (int64_t row = 0; row < canvas.rows; ++row) {
    uint64_t* const bits = canvas.Row(row);
    for (int64_t word = 0; word < stride; ++word)
      bits[word] = ~carving.random.Bits(carving.density);
    bits[stride - 1] &= BitsUpTo(canvas.cols - 1);
  }
}

void CarveRooms(const Carving& carving) {
  const Canvas canvas = carving.canvas;
  MazeRandom& random = carving.random;
  const MazeRandom widths(random.Next(), 0);  // Replayed for each band, so that the walls line up.
  for (int64_t top = 0, bottom = 0; top < canvas.rows; top = bottom + 1) {
    bottom = RoomEnd(top, canvas.rows, random);
    MazeRandom replay = widths;
    for (int64_t left = 0, right = 0; left < canvas.cols; left = right + 1) {
      right = RoomEnd(left, canvas.cols, replay);
      canvas.OpenBox({top, left}, {bottom - 1, right - 1});
      if (bottom < canvas.rows && !random.Happens(carving.density)) {
        canvas.Open({bottom, left + random.Below(right - left)});
      }
      if (right < canvas.cols && !random.Happens(carving.density)) {
        canvas.Open({top + random.Below(bottom - top), right});
      }
    }
  }
}

void CarveSnake(const Carving& carving) {
  const Canvas canvas = carving.canvas;
  const bool by_columns = carving.random.Below(2) == 1;
  const int64_t lines = by_columns ? canvas.cols : canvas.rows;
  const int64_t last = (by_columns ? canvas.rows : canvas.cols) - 1;
  const auto at = [&](int64_t line, int64_t place) {
    return by_columns ? Cell{place, line} : Cell{line, place};
  };
  for (int64_t line = 0; line < lines; ++line) {
    if (line % 2 == 0) {
      canvas.OpenBox(at(line, 0), at(line, last));
    } else {
      canvas.Open(at(line, line % 4 == 1 ? last : 0));
    }
  }
}

// Two arms wind in from opposite corners, each the other turned by half, and join in the middle.
// So the way from corner to corner is the whole corridor.
void CarveSpiral(const Carving& carving) {
  const Canvas canvas = carving.canvas;
  const auto opposite = [&](Cell cell) {
    return Cell{canvas.rows - 1 - cell.row, canvas.cols - 1 - cell.col};
  };
  int64_t Cell::*along = &Cell::col;
  int64_t Cell::*across = &Cell::row;
  if (carving.random.Below(2) == 1) std::swap(along, across);

  // The two heads are opposite corners of the part that is still solid.
  Cell head = {0, 0};
  while (std::abs(opposite(head).*across - head.*across) >= 4) {
    Cell bend = head;
    bend.*along = opposite(head).*along;
    Cell next = bend;
    next.*across += opposite(head).*across > head.*across ? 2 : -2;
    for (const Cell end : {head, next}) {
      canvas.OpenBox(end, bend);
      canvas.OpenBox(opposite(end), opposite(bend));
    }
    head = next;
    std::swap(along, across);
  }
  Cell near = head;
  Cell far = opposite(head);
  near.*along = far.*along = (head.*along + opposite(head).*along) / 2;
  canvas.OpenBox(head, near);
  canvas.OpenBox(near, far);
  canvas.OpenBox(far, opposite(head));
}

}  // namespace bitmaze
