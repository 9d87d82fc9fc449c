#pragma once

#include <string_view>
#include <vector>

#include "io/read/alphabet.h"
#include "io/read/cursor.h"

namespace bitmaze {

inline std::string_view WithoutLineEnd(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(1);
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

// Whether it could be a row of spaces, unspaced or with a separator between each two.
bool IsOnlySpaces(std::string_view line);

// Nothing, a spreadsheet's empty row, or a Markdown fence. Not a line of spaces: it may be a row.
bool IsEmptyLine(std::string_view line, const Alphabet& alphabet);

void PassEmptyLines(Cursor& cursor, const Alphabet& alphabet);
// In bounded memory, however long it is.
void PassLine(Cursor& cursor);

// The first lines from the cursor on, without their ends, up to an empty one.
struct LinesAhead {
  // The views last until the cursor is used again.
  void Peek(Cursor& cursor, const Alphabet& alphabet);

  std::vector<std::string_view> lines;
  bool is_complete = false;  // An empty line or the end follows them.
};

}  // namespace bitmaze
