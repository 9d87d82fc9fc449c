// The lines of a Moving AI scenario:
//
//   version 1
//   bucket  map  width  height  start-x  start-y  goal-x  goal-y  cost
//
// The oldest files have no version line, and no width and height.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/grid.h"
#include "io/read/settings.h"

namespace bitmaze {

struct ScenarioLine {
  std::string_view bucket;
  std::string_view map;  // It may have spaces.
  std::optional<Shape> size;
  Cell start;
  Cell goal;
  std::string_view cost;
};

// Without the spaces, tabs and line end around it.
std::string_view TrimFields(std::string_view line);

// The N of a line "version N".
std::optional<double> ScenarioVersion(std::string_view line);

std::optional<ScenarioLine> ParseScenarioLine(std::string_view line, bool has_size);

// Whether the queries state their map's size, if this line, near the top of the file, shows it.
std::optional<bool> ScenarioHasSizes(std::string_view line);

// Where to look for a map of this name, in order, as paths from the scenario's folder.
std::vector<std::string> MapPaths(std::string_view name);

}  // namespace bitmaze
