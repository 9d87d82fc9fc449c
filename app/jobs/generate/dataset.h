#pragma once

#include <cstdint>
#include <string>

#include "engine/generate/generator.h"
#include "engine/pipeline.h"
#include "io/read/settings.h"

namespace bitmaze {

struct DatasetPlan {
  MazeRecipe recipe;
  int64_t count = 1;
  bool with_answers = false;
  Unit unit = Unit::kMoves;  // These two are for the answers.
  std::string kernel = "auto";
  std::string output;  // Its extension names the format. Empty: stdout.
};

// Generates mazes in parallel and writes them in order; returns the bytes written. Throws
// UsageError or FileError. A file appears only once it is whole.
int64_t WriteDataset(const DatasetPlan& plan, PipelineOptions options);

}  // namespace bitmaze
