#include "io/read/geometry.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>

#include "engine/query.h"

namespace bitmaze {
namespace {

bool RepeatsRowAbove(const Grid& grid, int64_t row) {
  return std::equal(grid.Row(row), grid.Row(row + 1), grid.Row(row - 1));
}

// Calls `visit` with the column, counted within the box, of each cell that is unlike the one to its
// left, until it returns false.
template <class Visit>
void VisitEdges(const Grid& grid, Box box, Visit visit) {
  for (int64_t row = box.first.row; row <= box.last().row; ++row) {
    if (row > box.first.row && RepeatsRowAbove(grid, row)) continue;
    uint64_t carry = 0;
    for (int64_t word = 0; word < grid.stride(); ++word) {
      const uint64_t bits = grid.Row(row)[word];
      for (uint64_t edges = bits ^ (bits << 1 | carry); edges != 0; edges &= edges - 1) {
        const int64_t col = 64 * word + std::countr_zero(edges) - box.first.col;
        if (col > 0 && col < box.cols && !visit(col)) return;
      }
      carry = bits >> 63;
    }
  }
}

// Whether every other cell of every other row is a wall, from (first, first) on.
bool HasPosts(const Grid& grid, int64_t first) {
  const uint64_t posts = uint64_t{0x5555555555555555} << first;
  for (int64_t row = first; row < grid.rows; row += 2) {
    const auto has_open_post = [posts](uint64_t bits) { return (bits & posts) != 0; };
    if (std::any_of(grid.Row(row), grid.Row(row + 1), has_open_post)) return false;
  }
  return true;
}

}  // namespace

Box WallBox(const Grid& grid) {
  const auto walls_in = [&](int64_t row, int64_t word) {
    const int64_t spare = word + 1 == grid.stride() ? -grid.cols & 63 : 0;
    return ~grid.Row(row)[word] & ~uint64_t{0} >> spare;
  };
  Cell first = {grid.rows, grid.cols};
  Cell last = {-1, -1};
  // From both ends at once, so that a grid with no margin is known after a few rows.
  for (int64_t turn = 0; turn < grid.rows; ++turn) {
    const int64_t row = turn % 2 == 0 ? turn / 2 : grid.rows - 1 - turn / 2;
    for (int64_t word = 0; word < grid.stride(); ++word) {
      const uint64_t walls = walls_in(row, word);
      if (walls == 0) continue;
      first = {std::min(first.row, row), std::min(first.col, 64 * word + std::countr_zero(walls))};
      last = {std::max(last.row, row),
              std::max(last.col, 64 * word + 63 - std::countl_zero(walls))};
    }
    if (first == Cell() && last == Box::Around(grid).last()) break;
  }
  if (last.row < 0) return Box::Around(grid);
  return {first, last.row - first.row + 1, last.col - first.col + 1};
}

std::vector<Cell> OpenBorderCells(const Grid& grid, Box box, size_t most) {
  std::vector<Cell> cells;
  for (int64_t row = box.first.row; row <= box.last().row; ++row) {
    const bool is_end = row == box.first.row || row == box.last().row;
    const int64_t step = is_end ? 1 : std::max<int64_t>(box.cols - 1, 1);
    for (int64_t col = box.first.col; col <= box.last().col; col += step) {
      if (cells.size() == most) return cells;
      if (grid.IsOpen({row, col})) cells.push_back({row, col});
    }
  }
  return cells;
}

bool IsFrame(const Grid& grid, Box box) {
  constexpr int kMostGaps = 4;
  if (box.rows < 3 || box.cols < 3 || grid.IsOpen(box.first) || grid.IsOpen(box.last())) {
    return false;
  }
  int64_t open = 0;
  int gaps = 0;
  Cell cell = box.first;
  for (const Step step : {Step::kRight, Step::kDown, Step::kLeft, Step::kUp}) {
    for (Cell next = After(cell, step); box.Contains(next); next = After(cell, step)) {
      if (grid.IsOpen(next)) {
        ++open;
        if (!grid.IsOpen(cell) && ++gaps > kMostGaps) return false;
      }
      cell = next;
    }
  }
  const int64_t perimeter = 2 * (box.rows + box.cols - 2);
  return 4 * open <= perimeter;
}

int64_t BlockHeight(const Grid& grid, Box box) {
  int64_t height = box.rows;
  for (int64_t row = 1; row < box.rows && height > 1; ++row) {
    if (!RepeatsRowAbove(grid, box.first.row + row)) height = std::gcd(height, row);
  }
  return height;
}

int64_t BlockWidth(const Grid& grid, Box box) {
  int64_t width = box.cols;
  VisitEdges(grid, box, [&width](int64_t col) {
    width = std::gcd(width, col);
    return width > 1;
  });
  return width;
}

int64_t CountEdges(const Grid& grid, Box box) {
  int64_t edges = 0;
  VisitEdges(grid, box, [&edges](int64_t /*col*/) {
    ++edges;
    return true;
  });
  return edges;
}

bool AreJoinedByWalls(const Grid& grid, Cell from, Cell to, bool diagonally) {
  // A wall that has been reached is opened in a copy of the grid.
  std::vector<uint64_t> words(grid.words, grid.words + grid.word_count());
  const Grid left = {words.data(), grid.rows, grid.cols};
  for (std::deque<Cell> queue = {from}; !queue.empty(); queue.pop_front()) {
    for (int step = 0; step < (diagonally ? 8 : 4); ++step) {
      const Cell next = After(queue.front(), static_cast<Step>(step));
      if (next == to) return true;
      if (!left.Contains(next) || left.IsOpen(next)) continue;
      SetBit(&words[next.row * grid.stride()], next.col);
      queue.push_back(next);
    }
  }
  return false;
}

std::optional<Cell> CountRooms(const Grid& grid) {
  if (grid.rows % 2 == 0 || grid.cols % 2 == 0 || grid.rows < 3 || grid.cols < 3) return {};
  if (HasPosts(grid, 0)) return Cell{grid.rows / 2, grid.cols / 2};
  if (HasPosts(grid, 1)) return Cell{grid.rows / 2 + 1, grid.cols / 2 + 1};
  return {};
}

}  // namespace bitmaze
