#pragma once

#include <string>
#include <vector>

#include "io/read/settings.h"

namespace bitmaze {

// What the Dask driver must know of its inputs before any is solved.
struct InputSurvey {
  std::vector<std::string> files;  // All that a run reads, maps and labels included.
  bool has_costs = false;          // Some lengths are octile costs.
};

// Throws FileError.
InputSurvey SurveyInputs(const std::vector<std::string>& inputs, const Settings& settings);

}  // namespace bitmaze
