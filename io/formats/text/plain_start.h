#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "io/formats/text/line_judge.h"
#include "io/read/cursor.h"
#include "io/read/record_builder.h"
#include "io/read/symbol_rows.h"

namespace bitmaze {

// What is known of the maze that is being read.
struct TextMaze {
  RowStyle style;
  std::optional<SizeLine> sizes;
  int64_t rows = 0;  // Also those after a fault.
  int64_t cols = 0;
  size_t indent = 0;
  bool has_title = false;
  bool is_plain = false;    // Each byte of a row is a cell.
  bool has_spaces = false;  // As cells.
};

// The fast path for the usual start of a maze: perhaps a title in words, perhaps a size line, then
// two unspaced rows of one width. That leaves nothing to judge by looking further ahead.
// Whether it applies depends on those lines alone, never on how much is buffered.
class PlainStart {
 public:
  PlainStart(const Alphabet& alphabet, const Settings& settings, const LineJudge& judge)
      : alphabet_(alphabet), settings_(settings), judge_(judge) {}

  // Passes the start and as many rows as are at hand. If false, the cursor has not moved, and the
  // record must be begun again.
  bool Read(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder, TextMaze& maze) const;

  // A size line that could be no row.
  std::optional<SizeLine> SizesOf(std::string_view line) const;

 private:
  bool ReadUnderHead(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder,
                     TextMaze& maze) const;
  bool ReadRows(size_t head_bytes, int64_t head_lines, Cursor& cursor, SymbolRows& rows,
                TextMaze& maze) const;
  bool SpacesAreCells(std::string_view row) const;

  const Alphabet& alphabet_;
  const Settings& settings_;
  const LineJudge& judge_;
};

}  // namespace bitmaze
