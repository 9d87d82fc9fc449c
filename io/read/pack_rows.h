#pragma once

#include <cstdint>

#include "io/read/alphabet.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// Rows of ASCII symbols at a fixed pitch, and where their bits go.
struct RowRun {
  const char* text = nullptr;
  int64_t cols = 0;
  int64_t pitch = 0;
  int64_t rows = 0;
  uint32_t gap = 0;  // The bytes after each row, under `gap_mask`.
  uint32_t gap_mask = 0;
  uint64_t* words = nullptr;
  int64_t first_row = 0;  // In the grid.
  SymbolPair pair;
  // Whether each of the pair is known to occur. PackRows looks in the rows that it takes.
  bool has_open = false;
  bool has_wall = false;
};

// Takes rows up to the first that has another gap, or a symbol that is neither of the pair nor
// free, and returns how many.
int64_t PackRows(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder);

// Gives the builder a symbol that is neither plainly open nor a wall.
[[gnu::always_inline]] inline void PlaceMark(Symbol::Role role, int32_t letter, Cell cell,
                                             RecordBuilder& builder) {
  switch (role) {
    case Symbol::Role::kStart:
      return builder.AddStart(cell);
    case Symbol::Role::kGoal:
      return builder.AddGoal(cell);
    case Symbol::Role::kLever:
      return builder.AddLever(cell);
    case Symbol::Role::kKey:
      return builder.AddKey(cell, letter);
    case Symbol::Role::kDoor:
      return builder.AddDoor(cell, letter);
    case Symbol::Role::kPainted:
      return builder.Paint(cell);
    default:
      return;
  }
}

}  // namespace bitmaze
