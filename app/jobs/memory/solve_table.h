#pragma once

#include "app/jobs/memory/call.h"
#include "app/jobs/memory/table.h"

namespace bitmaze {

// The rows of `bitmaze solve`. Throws UsageError, FileError or Interrupted.
Table SolveToTable(Call& call);

}  // namespace bitmaze
