// Sorts one line of a text maze by its looks alone. The reader settles what depends on its place.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/read/alphabet.h"
#include "io/read/cursor.h"

namespace bitmaze {

inline constexpr char32_t kNoBreakSpace = 0xa0;

// The first kind that fits is a line's.
enum class LineKind : uint8_t {
  kNone,     // Past the end of the input.
  kEmpty,    // Nothing, only separators, or a code fence.
  kSpaces,   // Only spaces, or cells that are spaces.
  kNumbers,  // A few whole numbers, or 4x6.
  kEnds,     // "Start: 2,2".
  kTitle,    // It has a word of three letters or more that is not made of symbols.
  kRow,
};

struct TextLine {
  static constexpr size_t kMostNumbers = 8;

  bool is_filled() const { return kind > LineKind::kEmpty; }
  // Whether it could be a row, as far as its kind tells.
  bool is_cells() const {
    return is_filled() && kind != LineKind::kEnds && kind != LineKind::kTitle;
  }
  std::span<const int64_t> numbers() const { return {values.data(), count}; }

  std::string_view text;  // Without its end, or a byte-order mark.
  size_t size = 0;        // With them.
  LineKind kind = LineKind::kNone;
  std::array<int64_t, kMostNumbers> values = {};
  size_t count = 0;
  // Of a title whose only unnamed symbol is one letter, which a lone --wall or --open would allow.
  char32_t lone_letter = 0;
};

// `line` has its end, if it has one.
TextLine SortLine(std::string_view line, const Alphabet& alphabet);

// The lines from a cursor on. Each is looked at several times, so the last few are kept sorted.
// Their text lasts until a later line is asked for.
class LinesAhead {
 public:
  explicit LinesAhead(const Alphabet& alphabet) : alphabet_(alphabet) {}

  // The line that starts `ahead` bytes on. It is kNone at damage or past a limit, which is reported
  // when the cursor gets there.
  TextLine At(Cursor& cursor, size_t ahead);
  // That line and the next.
  std::pair<TextLine, TextLine> TwoAt(Cursor& cursor, size_t ahead);
  // The line at the cursor. Throws as Cursor::PeekLine does.
  TextLine First(Cursor& cursor);

 private:
  struct Kept {
    int64_t offset = -1;
    size_t indent = 0;  // Of its text.
    TextLine line;
  };

  const Alphabet& alphabet_;
  std::array<Kept, 4> kept_;
  size_t oldest_ = 0;
};

// A name and the numbers after it in a line of words.
struct Statement {
  enum class Kind : uint8_t {
    kStart,
    kGoal,
    kLever,
    kRows,
    kCols,
    kSize,   // Rows and columns.
    kBreak,  // Walls that the route may break.
    kPair,   // Written like a cell, under a name that means nothing.
    kVague,  // Under the name of an end, and no cell.
  };
  Kind kind;
  std::string_view name;
  int64_t first = 0;
  int64_t second = 0;
};

// False for a title such as "Maze 7", which StatementsIn need not look at.
bool MayHaveStatements(std::string_view line);
std::vector<Statement> StatementsIn(std::string_view line);

// Whether the line is what JSON and tables call a maze: "maze", "grid" and so on.
bool IsMazeKey(std::string_view line);

// Inlined, this is several times faster than find_first_of, which calls memchr for each byte.
template <size_t kSize>
constexpr bool IsAnyOf(char byte, const char (&bytes)[kSize]) {
  return std::find(bytes, bytes + kSize - 1, byte) != bytes + kSize - 1;
}
template <size_t kSize>
constexpr bool HasAnyOf(std::string_view text, const char (&bytes)[kSize]) {
  return std::ranges::any_of(text, [&](char byte) { return IsAnyOf(byte, bytes); });
}

inline std::string_view WithoutLineEnd(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(1);
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

// Without the spaces and separators around it.
std::string_view WithoutPadding(std::string_view line);
// A title without the quotes and empty cells that a spreadsheet adds.
std::string TitleText(std::string_view line);

// In bounded memory, however long it is.
void PassLine(Cursor& cursor);
void PassEmptyLines(Cursor& cursor, const Alphabet& alphabet);

}  // namespace bitmaze
