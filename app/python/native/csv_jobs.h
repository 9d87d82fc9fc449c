// `paths` and `check`: the command's own jobs, with their CSV read back into a table.
#pragma once

#include <optional>
#include <string>

#include "app/jobs/memory/call.h"
#include "app/jobs/memory/table.h"

namespace bitmaze {

Table PathsToTable(Call& call);

struct Verdicts {
  Table table;
  std::string remarks;  // About the answers as a whole.
};

// `answers` stands in for the content of the file that --answers names.
Verdicts CheckToTable(Call& call, std::optional<std::string> answers);

}  // namespace bitmaze
