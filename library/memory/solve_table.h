#pragma once

#include "library/memory/call.h"
#include "library/memory/table.h"

namespace bitmaze {

// The rows of `bitmaze solve`. Throws UsageError, FileError or Interrupted.
Table SolveToTable(Call& call);

}  // namespace bitmaze
