// The lines of a text maze that are not rows: titles, sizes and ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/text/cells.h"
#include "io/formats/text/line.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// What the start of a file shows about all its mazes.
struct TextHabits {
  // `text` is the start of the file, from its first line that is not empty.
  static TextHabits Of(std::string_view text, bool is_whole, const Alphabet& alphabet);

  int64_t first_offset = 0;
  bool has_numbers = false;                 // Sizes, a count or ids stand above the rows.
  bool has_count = false;                   // The first line is the number of mazes.
  bool has_ids = false;                     // Lone numbers count the mazes off.
  std::vector<std::string> title_patterns;  // Numbered titles, without their numbers.
};

// A title without its digits.
std::string TitlePattern(std::string_view title);

// What stands above and below the rows of one maze.
struct TextHead {
  bool has_numbers() const { return sizes || !lone_numbers.empty(); }
  // The number of rows after which the next maze may start.
  int64_t expected_rows() const {
    return sizes ? sizes->rows : lone_numbers.empty() ? -1 : lone_numbers.back();
  }

  bool is_empty = true;
  bool is_at_file_start = false;
  bool has_ends = false;
  int64_t empty_lines = 0;  // Since its last line.
  std::string id;
  std::string title;  // The one directly above the rows.
  int64_t title_line = 0;
  std::vector<std::string> statements;  // Lines with names and numbers.
  std::optional<Shape> sizes;
  int64_t breaks = 0;
  std::vector<int64_t> lone_numbers;   // Before the size line: a count, an id or a side.
  bool may_be_cut_row = false;         // The last of those, unless it is the side.
  std::vector<int64_t> loose_numbers;  // After the size line, or after the rows.
  int64_t loose_line = 0;
  std::string fault;
  int64_t fault_line = 0;
};

// The finished rows, as far as the lines around them are checked against them.
struct RowsRead {
  int64_t rows = 0;
  int64_t cols = 0;
  uint8_t families = Alphabet::kAnyFamily;
  bool is_separated = false;
};

// Gives the record what a line of words says of a maze of this size. Returns whether it speaks of
// the ends.
bool ApplyStatements(std::string_view line, Shape size, RecordBuilder& builder);

// Tells the lines of a head from rows, and checks what they say. In doubt a line is a row: a false
// row makes its maze invalid, while a false title would change an answer without a word.
class HeadReader {
 public:
  enum class Found : uint8_t { kHeadLine, kRow, kNoMaze };

  HeadReader(const Alphabet& alphabet, const Settings& settings, const TextHabits& habits,
             LinesAhead& lines)
      : alphabet_(alphabet),
        settings_(settings),
        habits_(habits),
        lines_(lines),
        splitter_(alphabet) {}

  void Begin() {
    if (!head_.is_empty) head_ = {};
  }
  const TextHead& head() const { return head_; }

  // Passes the line at the cursor, unless it is a row. kNoMaze: the head has ended without rows,
  // and `fault` says why, unless that is no fault.
  Found ReadLine(Cursor& cursor);
  // Whether the title or the numbers at the cursor are one more row under these.
  bool IsRow(Cursor& cursor, const RowsRead& rows);
  // Passes the ends or numbers under the rows, unless they belong to the next maze.
  void ReadFoot(Cursor& cursor, bool is_marked);
  // Gives the record what its head and foot say.
  void Apply(const RowsRead& rows, RecordBuilder& builder);

 private:
  // A line as cells, apart from any maze.
  struct Cells {
    int64_t width = 0;
    bool is_separated = false;
    uint8_t families = 0;
    bool is_named = false;  // No cell is only the opposite of a lone --wall or --open.
  };

  Cells Measure(const TextLine& line);
  std::optional<Shape> SizesIn(const TextLine& line) const;
  bool IsClosing(const TextLine& line, const TextLine& next) const;
  bool GivesWidthOf(const TextLine& line, const TextLine& next);
  bool IsTitle(const TextLine& line, const TextLine& next) const;
  bool HoldsRow(std::string_view title, const RowsRead& rows);
  bool AreHeadNumbers(const TextLine& line, const TextLine& next, bool is_first_line);
  void ReadLastRemarks(Cursor& cursor, size_t first);
  void TakeTitle(const TextLine& line, int64_t number);
  void TakeNumbers(const TextLine& line, int64_t number, bool is_first_line);
  void TakeLoose(const TextLine& line, int64_t number);
  void Fail(std::string cause, int64_t line);
  void ApplyLoneNumbers(const RowsRead& rows, RecordBuilder& builder) const;
  void ApplyLooseNumbers(RecordBuilder& builder) const;

  const Alphabet& alphabet_;
  const Settings& settings_;
  const TextHabits& habits_;
  LinesAhead& lines_;
  CellSplitter splitter_;
  TextHead head_;
};

}  // namespace bitmaze
