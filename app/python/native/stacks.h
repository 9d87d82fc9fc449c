// Results that are one array of grids.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/jobs/memory/call.h"

namespace bitmaze {

struct DistanceStack {
  int64_t count = 0;
  Shape shape;  // That of the first sound maze.
  std::vector<int32_t> distances;
  std::string errors;
};

DistanceStack DistancesToStack(Call& call);

struct MazeStack {
  int64_t count = 1;
  Shape shape;
  int64_t levers_each = 0;
  std::vector<uint8_t> walls;
  std::vector<int64_t> starts, goals, levers;  // Rows and columns in turn.
};

MazeStack GenerateToStack(Call& call, const std::string& family);

}  // namespace bitmaze
