// What the commands that turn mazes into CSV have in common: inputs, shards, the output file,
// checkpoints, interrupts, progress, the summary and the exit code.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/command.h"
#include "engine/pipeline.h"
#include "io/read/settings.h"
#include "io/write/side_output.h"

namespace bitmaze {

struct RunOptions {
  Settings settings;
  std::string kernel = "auto";
  int64_t threads = 0;
  std::string output;
  std::string stats;
  bool quiet = false;
  bool raw_text = false;
  bool resume = false;
  int64_t shard = 0;
  int64_t shards = 1;
};

// The options above, those of `settings` included.
Options CommonOptions(RunOptions& options);

struct RunPlan {
  std::string_view command;
  std::string header;  // With its line end.
  Job* job = nullptr;
  // Names of the job's Statistics::tallies, for the summary and --stats.
  std::vector<std::string_view> tally_names;
  bool tallies_are_shares = false;        // Each record has exactly one.
  std::vector<std::string> other_inputs;  // Never overwritten, and unchanged across a resume.
  std::string side_path;
  SideOutput* side = nullptr;
  // Called after the last row of a finished run; `reached_end` is false in all but the last shard.
  // True makes the exit code 1. The job's Prepare has then seen every record, also after a resume.
  std::function<bool(bool reached_end)> finish;
};

// Runs the job over the operands and returns the exit code. Batch::first_ordinal counts from the
// start of all inputs, also in a shard or after a resume, where the first batch is not at 0.
int Run(const Invocation& invocation, const RunOptions& options, const RunPlan& plan);

// Throws UsageError if `output` is one of the `inputs`. Stdout and stdin may be files too.
void RefuseOverwrite(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace bitmaze
