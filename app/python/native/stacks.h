// Generated mazes, as arrays.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/jobs/job_spec.h"

namespace bitmaze {

struct MazeStack {
  int64_t count = 1;
  Shape shape;
  int64_t levers_each = 0;
  std::vector<uint8_t> walls;
  std::vector<int64_t> starts, goals, levers;  // Rows and columns in turn.
};

MazeStack GenerateToStack(JobSpec& spec, const std::string& family);

}  // namespace bitmaze
