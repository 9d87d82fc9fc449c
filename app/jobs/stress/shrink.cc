#include "app/jobs/stress/shrink.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace bitmaze {
namespace {

// A maze that is easy to edit.
struct Sketch {
  explicit Sketch(const Record& maze)
      : rows(maze.grid.rows),
        cols(maze.grid.cols),
        marks{maze.query.starts[0], maze.query.goals[0]} {
    for (int64_t at = 0; at < rows * cols; ++at)
      open.push_back(maze.grid.IsOpen({at / cols, at % cols}));
    marks.insert(marks.end(), maze.query.levers.begin(), maze.query.levers.end());
  }

  Record ToRecord(Rules rules, Arena& arena) const {
    const int64_t stride = WordsPerRow(cols);
    uint64_t* const words = arena.Allocate<uint64_t>(rows * stride);
    std::fill_n(words, rows * stride, 0);
    for (int64_t at = 0; at < rows * cols; ++at) {
      if (open[at]) SetBit(words + at / cols * stride, at % cols);
    }
    const std::span<const Cell> cells = arena.Copy<Cell>(marks);
    return {.grid = {words, rows, cols},
            .query = {.starts = cells.subspan(0, 1),
                      .goals = cells.subspan(1, 1),
                      .levers = cells.subspan(2),
                      .rules = rules}};
  }

  // Cuts out some rows or columns. A mark on them moves to the line after or before. False if two
  // marks then meet.
  bool Cut(int64_t Cell::*axis, int64_t first, int64_t count, bool moves_back) {
    std::vector<bool> kept;
    for (int64_t at = 0; at < rows * cols; ++at) {
      const int64_t line = Cell{at / cols, at % cols}.*axis;
      if (line < first || line >= first + count) kept.push_back(open[at]);
    }
    open = std::move(kept);
    const int64_t lines = (axis == &Cell::row ? rows : cols) -= count;
    for (Cell& mark : marks) {
      int64_t& line = mark.*axis;
      if (line >= first)
        line = line >= first + count
                   ? line - count
                   : std::clamp<int64_t>(first - (moves_back ? 1 : 0), 0, lines - 1);
      open[mark.row * cols + mark.col] = true;
    }
    std::sort(marks.begin() + 2, marks.end(),
              [](Cell a, Cell b) { return std::tie(a.row, a.col) < std::tie(b.row, b.col); });
    return std::ranges::all_of(marks,
                               [&](Cell mark) { return std::ranges::count(marks, mark) == 1; });
  }

  int64_t rows;
  int64_t cols;
  std::vector<bool> open;
  std::vector<Cell> marks;  // The start, the goal, and the levers in reading order.
};

class Shrinker {
 public:
  Shrinker(const Record& maze, bool is_marked, const std::function<bool(const Record&)>& holds)
      : best(maze), rules_(maze.query.rules), is_marked_(is_marked), holds_(holds) {}

  // Long runs of lines are tried first. True if any was cut.
  bool CutLines(int64_t Cell::*axis) {
    const auto lines = [&] { return axis == &Cell::row ? best.rows : best.cols; };
    const int64_t before = lines();
    for (int64_t count = before / 2; count > 0; count /= 2) {
      for (int64_t first = 0; first + count <= lines() && count < lines();) {
        if (!TryCut(axis, first, count)) first += count > 2 ? count : 1;
      }
    }
    return lines() < before;
  }

  // True if any was opened.
  bool OpenWalls() {
    const std::vector<bool> before = best.open;
    for (int64_t count = std::ssize(before); count > 0; count /= 2) {
      for (int64_t first = 0; first < std::ssize(before); first += count) {
        Sketch other = best;
        std::fill_n(other.open.begin() + first, std::min(count, std::ssize(before) - first), true);
        if (other.open != best.open) Try(std::move(other));
      }
    }
    return best.open != before;
  }

  Sketch best;

 private:
  bool TryCut(int64_t Cell::*axis, int64_t first, int64_t count) {
    Sketch forth = best, back = best;
    const bool fits_forth = forth.Cut(axis, first, count, false);
    const bool fits_back =
        back.Cut(axis, first, count, true) && back.marks != forth.marks && is_marked_;
    return (fits_forth && Try(std::move(forth))) || (fits_back && Try(std::move(back)));
  }

  bool Try(Sketch other) {
    arena_.Reset();
    if (!holds_(other.ToRecord(rules_, arena_))) return false;
    best = std::move(other);
    return true;
  }

  Rules rules_;
  bool is_marked_;
  const std::function<bool(const Record&)>& holds_;
  Arena arena_;
};

}  // namespace

Record Shrink(const Record& maze, bool is_marked, const std::function<bool(const Record&)>& holds,
              Arena& arena) {
  constexpr int64_t kMostCellsOpened = 4096;
  Shrinker shrinker(maze, is_marked, holds);
  for (bool has_changed = true; has_changed;) {
    has_changed = shrinker.CutLines(&Cell::row);
    has_changed |= shrinker.CutLines(&Cell::col);
    if (!has_changed && std::ssize(shrinker.best.open) <= kMostCellsOpened)
      has_changed = shrinker.OpenWalls();
  }
  return shrinker.best.ToRecord(maze.query.rules, arena);
}

}  // namespace bitmaze
