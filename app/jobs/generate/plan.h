// The options of `generate`, for the command and for Python alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/jobs/generate/splits.h"
#include "app/jobs/job_spec.h"
#include "engine/generate/generator.h"
#include "io/read/presets.h"

namespace bitmaze {

struct DatasetPlan {
  // Which mazes to make and how to spell them, but not where they go. They write to this object,
  // and those that other commands have too write to `spec`.
  Options options(JobSpec& spec);
  // Called once the options are applied: adds what the preset and the symbols imply. Afterwards
  // the spec's settings read the mazes back. Throws UsageError.
  void Settle(JobSpec& spec);

  MazeRecipe recipe;
  int64_t count = 1;
  std::optional<int64_t> levers;  // As given.
  std::optional<HashKind> unique;
  std::vector<DatasetSplit> splits;

  bool with_answers = false;
  bool size_line = false;
  bool as_list = false;
  // These two may hold {n} and {split}. The output's extension names the format; empty is stdout.
  std::string output;
  std::string answers_to;

  // From Settle.
  Settings settings;
  std::string kernel;  // It finds the answers.
  JudgeHabits judge;
  bool marked = true;  // Otherwise the ends are the very corners, and no symbol shows them.
};

}  // namespace bitmaze
