#pragma once

#include <string>
#include <vector>

#include "io/read/settings.h"

namespace bitmaze {

// What the Dask driver must know of its inputs before any is solved.
struct Survey {
  std::vector<std::string> files;  // All that a run reads, maps and labels included.
  bool has_costs = false;          // Some lengths are octile costs.
};

// Throws FileError.
Survey SurveyInputs(const std::vector<std::string>& inputs, const Settings& settings);

}  // namespace bitmaze
