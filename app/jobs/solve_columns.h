#pragma once

#include <span>

#include "engine/record.h"
#include "engine/result.h"
#include "io/write/columns.h"

namespace bitmaze {

struct SolveRow {
  const Record& record;
  const Result& result;
  Unit unit;
  TracedPath& path;  // Room for the path; its `as_cells` is set.
  TextBuffer& maze;  // Room for that column.
};

std::span<const Column<SolveRow>> SolveColumns();

}  // namespace bitmaze
