// Every job by a queue over a byte grid with a border of walls. Every neighbour is stored, and the
// tail moves on by its byte: 1 if it is open and unseen. So no branch depends on the maze.
#pragma once

#include <memory>

#include "engine/search/kernel.h"

namespace bitmaze {

// With `branches_in_corridors`, a maze of straight corridors has each neighbour tested instead, as
// such branches are predicted well.
std::unique_ptr<Search> MakeByteQueue(bool branches_in_corridors);

inline constexpr Skills kByteQueueSkills = {.four = kEveryJob,
                                            .eight = kEveryJob,
                                            .eight_strict = kEveryJob,
                                            .breaks = kLengthJob,
                                            .diagonal_breaks = kLengthJob};

Kernel BranchlessKernel();

constexpr int64_t PaddedCells(const Grid& grid) { return (grid.rows + 2) * (grid.cols + 1) + 2; }
constexpr bool FitsByteQueue(const Task& task) { return PaddedCells(task.grid) <= INT32_MAX; }

}  // namespace bitmaze
