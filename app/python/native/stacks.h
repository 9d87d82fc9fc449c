// Generated mazes, as arrays.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/jobs/job_spec.h"

namespace bitmaze {

struct MazeStack {
  Shape shape;  // The largest that the recipe allows. Smaller mazes are padded with walls.
  int64_t levers_each = 0;
  std::vector<uint8_t> walls;
  std::vector<int64_t> starts, goals, levers, sizes;  // Rows and columns in turn.
  std::vector<int64_t> splits;                        // The place of each maze's split.
};

// None of the mazes is among the inputs of `exclusion`.
MazeStack GenerateToStack(JobSpec& spec, const std::string& family, JobSpec& exclusion);

// Writes the spec's arrays, in which 1 is a wall, as `generate` would with the spec's options.
void SaveStack(JobSpec& spec);

}  // namespace bitmaze
