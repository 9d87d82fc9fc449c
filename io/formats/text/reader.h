#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/batch.h"
#include "io/formats/text/cells.h"
#include "io/formats/text/head.h"
#include "io/read/cursor.h"
#include "io/read/record_builder.h"
#include "io/read/symbol_rows.h"

namespace bitmaze {

// Reads mazes of text, one at a time: some head lines, and then rows. One thread uses it.
class TextReader : public Attachment {
 public:
  TextReader(const Alphabet& alphabet, const Settings& settings, const TextHabits& habits);

  // The cursor is at a line that is not empty, and is left at the next such line after the maze.
  // The line may turn out to start no maze.
  void Read(Cursor& cursor, RecordBuilder& builder);

 private:
  // How the rows of the maze at the cursor are written.
  struct Layout {
    RowStyle style;
    bool is_plain = true;     // Each byte of a row is a cell.
    int64_t padded_cols = 0;  // Where space is open: the width that trimmed rows are filled to.
    int64_t filled_rows =
        0;  // Then also the rows up to the last that is not blank, as far as seen.
    int64_t indent = 0;
    int64_t first_line = 0;
  };

  bool ReadLike(Cursor& cursor, RecordBuilder& builder);
  void ReadAny(Cursor& cursor, RecordBuilder& builder);
  bool ReadPlain(Cursor& cursor, RecordBuilder& builder);
  bool AreSpacesInDoubt(const SymbolRows& rows, bool has_ended) const;
  bool MayHaveFoot(Cursor& cursor) const;
  bool StartsWithCells(const char* text) const;
  bool ReadFlattened(Shape shape, Cursor& cursor, RecordBuilder& builder);
  bool PassColumnNumbers(Cursor& cursor);
  bool PassStraySpaces(Cursor& cursor);
  void Survey(Cursor& cursor);
  void ReadAnyRows(Cursor& cursor, RecordBuilder& builder);
  void ReadRows(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder);
  bool ReadRun(Cursor& cursor, SymbolRows& rows);
  bool IsRow(const TextLine& line, Cursor& cursor);
  void AddRow(std::string_view text, int64_t line, SymbolRows& rows, RecordBuilder& builder);
  void Finish(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder);

  const Alphabet& alphabet_;
  const Settings& settings_;
  LinesAhead lines_;
  HeadReader heads_;
  CellSplitter splitter_;
  std::array<bool, 256> is_cell_byte_ = {};
  RowRun like_;  // The rows of the maze before, if it was plain and had no head; else none.
  Layout layout_;
  RowsRead read_;  // Also the rows after a fault.
  int64_t first_line_ = 0;
};

}  // namespace bitmaze
