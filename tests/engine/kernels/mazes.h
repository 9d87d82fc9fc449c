#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "engine/arena.h"
#include "engine/generate/generator.h"
#include "engine/search/task.h"

namespace bitmaze {

// Tasks, and the memory of their grids. The bytes around a grid are all ones, to catch a kernel
// that takes them for walls.
class Mazes {
 public:
  explicit Mazes(uint64_t seed = 0) : random_(seed) {}

  // `#` is a wall; S, E and L are the ends and the lever.
  void AddText(const std::vector<std::string>& rows);
  // The generator's maze with its own ends, then with other ends and levers.
  void AddGenerated(MazeRecipe recipe);
  // Posts of wall at every other row and column from `post`, and random rooms and doors.
  // With `flawed`, one post is open.
  void AddLattice(int64_t rows, int64_t cols, Cell post, int wall_percent, bool flawed);
  // The same with all rooms open, so that only doors are random.
  void AddDoors(int64_t rows, int64_t cols, Cell post, int wall_percent);
  // A maze of this many cells, whose walls lie between them. Its ends are cells.
  void AddThinWalls(int64_t rows, int64_t cols, int wall_percent);
  // A generated maze with up to `flips` cells changed, none of them at even coordinates, so that a
  // lattice gains loops or falls apart. It gets `ends` sets of ends.
  void AddAltered(MazeRecipe recipe, int flips, int ends);
  void Shuffle();

  const std::vector<Task>& tasks() const { return tasks_; }

 private:
  template <class IsOpen>
  Grid Draw(int64_t rows, int64_t cols, IsOpen is_open);
  void AddRandomEnds(const Grid& grid);
  int64_t Below(int64_t bound) { return static_cast<int64_t>(random_() % bound); }

  Arena arena_;
  std::mt19937_64 random_;
  std::vector<Task> tasks_;
};

// The maze as text if it is small, for a failure's message.
std::string Describe(const Task& task);

}  // namespace bitmaze
