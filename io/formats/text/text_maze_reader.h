#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/batch.h"
#include "io/formats/text/line_judge.h"
#include "io/formats/text/plain_start.h"
#include "io/read/cursor.h"
#include "io/read/record_builder.h"
#include "io/read/symbol_rows.h"

namespace bitmaze {

// Reads mazes of text, one at a time, and each row by row. One thread uses it.
class TextMazeReader : public Attachment {
 public:
  // `has_headings`: a title may stand apart from its maze, above an empty line.
  TextMazeReader(const Alphabet& alphabet, const Settings& settings, bool has_headings);

  // The cursor is at a line that is not empty. It may turn out to start no maze.
  void Read(Cursor& cursor, RecordBuilder& builder);

 private:
  bool ReadFlattened(Shape shape, Cursor& cursor, RecordBuilder& builder);
  bool ReadHead(Cursor& cursor, RecordBuilder& builder);
  bool ReadTitles(Cursor& cursor, RecordBuilder& builder);
  bool ReadSizeLine(Cursor& cursor, RecordBuilder& builder);
  void PassLines(size_t count, Cursor& cursor);
  void ReadRows(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder);
  bool ReadRow(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder);
  bool EndsMaze(Cursor& cursor, const SymbolRows& rows);
  void AddSplitRow(std::string_view line, int64_t number, SymbolRows& rows, RecordBuilder& builder);

  const Alphabet& alphabet_;
  const Settings& settings_;
  const bool has_headings_;
  LineJudge judge_;
  CellSplitter splitter_;
  LinesAhead ahead_;
  PlainStart plain_start_;
  TextMaze maze_;
};

}  // namespace bitmaze
