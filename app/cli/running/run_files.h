#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/settings.h"

namespace bitmaze {

struct PlannedOutput {
  std::string path;  // Empty, or "-", is stdout.
  // Whether a file that starts like this is an earlier output of the kind.
  std::function<bool(std::string_view head)> resembles;
  bool passes_for_mazes = false;  // So one in an input folder is an input, whatever it resembles.
};

// Every path that a run reads or may write.
struct RunFiles {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;  // With their partial files; stdout is "/dev/stdout".
};

// Throws UsageError if an output is an input or another output or, unless `force`, would replace a
// file of another kind. The settings' queries count as an input. Changes no file.
RunFiles CheckRunFiles(std::vector<std::string> inputs, const Settings& settings,
                       const std::vector<PlannedOutput>& outputs, bool force);

}  // namespace bitmaze
