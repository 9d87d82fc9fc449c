#include "tests/engine/kernels/mazes.h"

#include <algorithm>

#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr int64_t kMargin = 8;  // Words.

uint64_t* AllocateGrid(Arena& arena, int64_t words) {
  uint64_t* const first = arena.Allocate<uint64_t>(words + 2 * kMargin);
  std::fill_n(first, words + 2 * kMargin, ~uint64_t{0});
  std::fill_n(first + kMargin, words, 0);
  return first + kMargin;
}

}  // namespace

template <class IsOpen>
Grid Mazes::Draw(int64_t rows, int64_t cols, IsOpen is_open) {
  const int64_t stride = WordsPerRow(cols);
  uint64_t* const words = AllocateGrid(arena_, rows * stride);
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t col = 0; col < cols; ++col) {
      if (is_open(Cell{row, col})) SetBit(words + row * stride, col);
    }
  }
  return {words, rows, cols};
}

void Mazes::AddText(const std::vector<std::string>& rows) {
  Task task;
  task.grid = Draw(std::ssize(rows), std::ssize(rows[0]), [&](Cell cell) {
    const char symbol = rows[cell.row][cell.col];
    if (symbol == 'S') task.start = cell;
    if (symbol == 'E') task.goal = cell;
    if (symbol == 'L') task.lever = cell;
    return symbol != '#';
  });
  tasks_.push_back(task);
}

void Mazes::AddGenerated(MazeRecipe recipe) {
  recipe.seed = random_();
  const Record record = MazeGenerator(recipe).Make(0, arena_);
  const Grid& made = record.grid;
  uint64_t* const words = AllocateGrid(arena_, made.word_count());
  std::copy_n(made.words, made.word_count(), words);
  const Grid grid = {words, made.rows, made.cols};
  tasks_.push_back({grid, record.query.starts[0], record.query.goals[0]});
  AddRandomEnds(grid);
}

void Mazes::AddLattice(int64_t rows, int64_t cols, Cell post, int wall_percent, bool flawed) {
  const Cell flaw = {(Below(rows) & ~1) + post.row, (Below(cols) & ~1) + post.col};
  AddRandomEnds(Draw(rows, cols, [&](Cell cell) {
    if (cell.row % 2 == post.row && cell.col % 2 == post.col) return flawed && cell == flaw;
    return Below(100) >= wall_percent;
  }));
}

void Mazes::AddDoors(int64_t rows, int64_t cols, Cell post, int wall_percent) {
  AddRandomEnds(Draw(rows, cols, [&](Cell cell) {
    const int lines = (cell.row % 2 == post.row ? 1 : 0) + (cell.col % 2 == post.col ? 1 : 0);
    return lines == 0 || (lines == 1 && Below(100) >= wall_percent);
  }));
}

void Mazes::AddThinWalls(int64_t rows, int64_t cols, int wall_percent) {
  Grid grid = Draw(2 * rows + 1, 2 * cols + 1, [&](Cell cell) {
    const bool is_inside = cell.row % (2 * rows) != 0 && cell.col % (2 * cols) != 0;
    const int64_t odd = cell.row % 2 + cell.col % 2;
    return odd == 2 || (odd == 1 && is_inside && Below(100) >= wall_percent);
  });
  grid.scale = 2;
  const auto any_cell = [&] { return Cell{2 * Below(rows) + 1, 2 * Below(cols) + 1}; };
  for (int i = 0; i < 3; ++i) tasks_.push_back({grid, any_cell(), any_cell()});
}

void Mazes::AddAltered(MazeRecipe recipe, int flips, int ends) {
  recipe.seed = random_();
  const Grid made = MazeGenerator(recipe).Make(0, arena_).grid;
  uint64_t* const words = AllocateGrid(arena_, made.word_count());
  std::copy_n(made.words, made.word_count(), words);
  for (int i = 0; i < flips; ++i) {
    const Cell cell = {Below(made.rows), Below(made.cols)};
    if ((cell.row | cell.col) % 2 == 0) continue;
    const uint64_t bit = uint64_t{1} << cell.col % 64;
    uint64_t& word = words[cell.row * made.stride() + cell.col / 64];
    word = Below(8) == 0 ? word ^ bit : word | bit;
  }
  for (int i = 0; i < ends; ++i) AddRandomEnds({words, made.rows, made.cols});
}

void Mazes::AddRandomEnds(const Grid& grid) {
  if (std::count(grid.words, grid.words + grid.word_count(), 0) == grid.word_count()) return;
  const auto open_cell = [&] {
    while (true) {
      const Cell cell = {Below(grid.rows), Below(grid.cols)};
      if (grid.IsOpen(cell)) return cell;
    }
  };
  const Cell one = open_cell();
  const Cell other = open_cell();
  tasks_.push_back({grid, one, other});
  tasks_.push_back({grid, open_cell(), open_cell(), open_cell()});
  switch (Below(8)) {
    case 0:
      return tasks_.push_back({grid, one, one});
    case 1:
      return tasks_.push_back({grid, one, one, other});
    case 2:
      return tasks_.push_back({grid, one, other, Below(2) == 0 ? one : other});
    default:  // Ends that are close, though their route may not be.
      const Cell close = {one.row + Below(5) - 2, one.col + Below(5) - 2};
      if (grid.Contains(close) && grid.IsOpen(close)) tasks_.push_back({grid, one, close});
  }
}

void Mazes::Shuffle() { std::shuffle(tasks_.begin(), tasks_.end(), random_); }

std::string Describe(const Task& task) {
  const auto place = [](Cell cell) { return Cat(cell.row, ",", cell.col); };
  std::string text = Cat(task.grid.rows, "x", task.grid.cols, " from ", place(task.start), " by ",
                         place(task.lever), " to ", place(task.goal), "\n");
  for (int64_t row = 0; row < task.grid.rows && task.grid.cells() <= 2000; ++row) {
    for (int64_t col = 0; col < task.grid.cols; ++col) text += "#."[task.grid.IsOpen({row, col})];
    text += '\n';
  }
  return text;
}

}  // namespace bitmaze
