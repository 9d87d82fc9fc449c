#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/arena.h"
#include "engine/generate/filters.h"
#include "engine/generate/random.h"
#include "engine/search/runner.h"

namespace bitmaze {

// Moves the marks of a carved maze by its distance fields. `marks` are the start, the goal and the
// levers, on different open cells. Throws UsageError for a maze that is too large for a field.
class EndChooser {
 public:
  explicit EndChooser(Moves moves);

  // Finds two cells far apart: the farthest from some cell, and the farthest from that one. In a
  // perfect maze no two are farther. They get the ends or, with levers, one gets a lever and both
  // ends go to the other.
  void MoveApart(const Grid& grid, std::span<Cell> marks, MazeRandom& random);

  struct Aim {
    bool hit = false;
    int64_t length = -1;  // After a miss, that of the longest route in sight.
  };
  // Draws ends whose route has a wanted length, with at most one lever. A miss spoils the marks.
  Aim AimAt(LengthRange wanted, const Grid& grid, std::span<Cell> marks, MazeRandom& random);

 private:
  void Measure(const Grid& grid, Cell source);
  void MeasureLargestPart(const Grid& grid, Cell first_try, MazeRandom& random);
  int32_t Farthest() const;

  struct Taken {
    Cell cell;
    int64_t distance = 0;
  };
  // One of the cells at such a distance, which then leaves the field.
  std::optional<Taken> Take(LengthRange distances, MazeRandom& random);

  Question question_;
  KernelRunner runner_{"auto"};
  Arena arena_;
  std::vector<int32_t> field_;  // Its source has left it.
  int64_t cols_ = 0;
};

}  // namespace bitmaze
