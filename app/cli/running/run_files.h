#pragma once

#include <string>
#include <vector>

#include "app/cli/run.h"

namespace bitmaze {

// Every path that a run reads or may write.
struct RunFiles {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;  // With the checkpoint; stdout is "/dev/stdout".
};

// Throws if an output cannot be written, or is an input or another output. Touches no file.
RunFiles CheckRunFiles(const Invocation& invocation, const RunOptions& options,
                       const RunPlan& plan);

}  // namespace bitmaze
