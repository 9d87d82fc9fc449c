#pragma once

#include <cstdint>
#include <vector>

#include "app/jobs/generate/maze_style.h"
#include "app/jobs/generate/pattern_files.h"
#include "engine/pipeline.h"

namespace bitmaze {

// The style of the plan's files. Throws UsageError if their names do not suit the plan.
MazeStyle StyleOfFiles(const DatasetPlan& plan);

struct DatasetGuards {
  PatternFiles::Guard mazes = {};
  PatternFiles::Guard answers = {};
};

struct DatasetTotals {
  int64_t bytes = 0;           // Of the mazes.
  std::vector<int64_t> mazes;  // In each split.
};

// Writes the source's mazes, of which there are as many as the plan says, and their answers. The
// files appear only once all are whole. Throws UsageError, FileError or Interrupted.
DatasetTotals WriteDataset(const DatasetPlan& plan, Source& source, const PipelineOptions& pipeline,
                           const DatasetGuards& guards = {});

}  // namespace bitmaze
