#pragma once

#include <string>
#include <vector>

#include "tests/engine/answers/drawn_maze.h"

namespace bitmaze {

// A path as text: its start, and its raster steps.
std::string PathText(Cell start, std::span<const Step> steps);

// These try every sequence of moves, in order, and share no code with the engine. They give up
// once they have more than `most` paths.
std::vector<std::string> BruteShortestPaths(const DrawnMaze& maze, const Order& order, size_t most);
std::vector<std::string> BruteSimplePaths(const DrawnMaze& maze, const Order& order, size_t most);

}  // namespace bitmaze
