#pragma once

#include <cstdint>
#include <cstring>

#include "io/read/alphabet.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// Rows of ASCII symbols at a fixed pitch, and where their bits go.
struct RowRun {
  bool HasGapAfter(const char* row) const {
    uint32_t after = 0;
    std::memcpy(&after, row + cols, sizeof after);
    return (after & gap_mask) == gap;
  }

  const char* text = nullptr;
  int64_t cols = 0;
  int64_t pitch = 0;
  int64_t rows = 0;
  uint32_t gap = 0;  // The bytes after each row, under `gap_mask`.
  uint32_t gap_mask = 0;
  uint64_t* words = nullptr;
  int64_t first_row = 0;  // In the grid.
  uint8_t families = 0;   // Narrowed by the rows that are taken.
};

// Takes rows up to the first with another gap or a symbol that does not fit, and returns how many.
int64_t PackRows(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder);

// Gives the builder a symbol that is neither plainly open nor a wall.
[[gnu::always_inline]] inline void PlaceMark(const Symbol& symbol, Cell cell,
                                             RecordBuilder& builder) {
  switch (symbol.role) {
    case Symbol::Role::kStart:
      return builder.AddStart(cell);
    case Symbol::Role::kGoal:
      return builder.AddGoal(cell);
    case Symbol::Role::kLever:
      return builder.AddLever(cell);
    case Symbol::Role::kKey:
      return builder.AddKey(cell, symbol.letter);
    case Symbol::Role::kDoor:
      return builder.AddDoor(cell, symbol.letter);
    case Symbol::Role::kPainted:
      return builder.Paint(cell);
    default:
      return;
  }
}

}  // namespace bitmaze
