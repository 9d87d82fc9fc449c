#pragma once

#include <cstdint>
#include <memory>

#include "engine/grid.h"
#include "io/formats/archives/archive.h"
#include "io/read/settings.h"

namespace bitmaze {

// Begins a record. It is followed by the links, 2 x rows x cols bytes, and by the solution's Cells.
struct ZanjMaze {
  int64_t rows = 0;
  int64_t cols = 0;
  int64_t solution_cells = 0;
  int64_t has_ends = 0;
  int64_t has_bad_length = 0;  // The stored length of its solution does not fit the array.
  Cell start;
  Cell goal;
};

// The mazes of a maze-dataset archive, in any of its layouts, as one stream of such records.
// Throws BadInput or LimitReached.
std::unique_ptr<Stream> ZanjMazes(const std::shared_ptr<Archive>& archive,
                                  const Settings& settings);

}  // namespace bitmaze
