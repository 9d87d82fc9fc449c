#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/read/options.h"
#include "io/read/settings.h"
#include "io/write/pictures/drawing.h"

namespace bitmaze {

struct ShowPlan {
  std::string input;
  Settings settings;
  int64_t index = 0;  // Among all records of the input.
  bool distances = false;
  bool to_goal = false;
  bool hide_path = false;
  std::string kernel = "auto";
  int threads = 0;
  std::string output;                // Its extension names the kind of picture. Empty: stdout.
  std::vector<std::string> skipped;  // Files that a walk over a folder passes over.
  TextStyle style;
};

struct Shown {
  std::string caption;    // Safe for a terminal. Empty if nothing was drawn.
  std::string complaint;  // A whole line, if the maze is invalid or reached a limit.
};

// Which maze, and what to draw on it. They write to `plan`.
Options ShowPlanOptions(ShowPlan& plan);

// Opens no file: `plan.output` only names the kind of picture. Throws UsageError before it writes.
Shown DrawRecord(const ShowPlan& plan, const Record& record, const WritePiece& write);

// Draws one maze of the input. Throws UsageError, before the output is touched, or FileError.
Shown ShowMaze(const ShowPlan& plan);

}  // namespace bitmaze
