// Lengths and paths as users see them: in their cells and their unit.
#pragma once

#include <cstdint>
#include <span>

#include "engine/record.h"
#include "engine/result.h"
#include "engine/scale.h"
#include "engine/text_buffer.h"
#include "io/read/settings.h"

namespace bitmaze {

// A limit may have stopped the tracing of a route whose length is known.
inline bool HasPath(const Result& result) {
  return HasRoute(result) && result.details != nullptr &&
         (!result.details->path.empty() || result.cost == Cost{});
}

inline int64_t WholeLength(const Record& record, Cost cost, Unit unit) {
  return UserMoves(record.grid, cost.straight) + (unit == Unit::kCells ? 1 : 0);
}

double OctileLength(Cost cost, Unit unit);

// With eight decimals, or -1.
void AppendCost(double cost, TextBuffer& out);
// A whole length, or an octile cost.
void AppendLength(const Record& record, Cost cost, Unit unit, TextBuffer& out);

// Raster steps from `start`.
struct TracedPath {
  const Record* record = nullptr;
  Cell start;
  std::span<const Step> steps;
  bool as_cells = false;
};

inline bool WritesCells(const TracedPath& path) {
  return path.as_cells || path.record->query.rules.moves != Moves::kFour;
}

// As DDRR or, where WritesCells, as [[0,0],[1,0]]. Not quoted.
void AppendPath(const TracedPath& path, TextBuffer& out);

}  // namespace bitmaze
