#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "io/formats/text/cell_splitter.h"
#include "io/formats/text/lines.h"
#include "io/formats/text/size_line.h"
#include "io/read/alphabet.h"

namespace bitmaze {

// Tells titles, size lines and column numbers from rows. In doubt a line is a row: a false row
// makes its maze invalid, while a false title would change an answer without a word.
class LineJudge {
 public:
  LineJudge(const Alphabet& alphabet, const Settings& settings)
      : alphabet_(alphabet), settings_(settings), splitter_(alphabet) {}

  // How many of the first lines are titles of the rest.
  size_t CountTitles(const LinesAhead& ahead);
  // Whether all the lines are a heading, with no row among them.
  bool IsHeading(const LinesAhead& ahead);
  std::optional<SizeLine> SizeLineAt(const LinesAhead& ahead, size_t at);
  // Whether the first line numbers the columns, as pandas does; then, whether the rows are
  // numbered.
  std::optional<bool> ColumnNumbers(std::span<const std::string_view> lines);

  // Words, as opposed to a row with stray symbols.
  bool IsProse(std::string_view line) const;
  bool HasForeignSymbol(std::string_view line) { return Measure(line).foreign > 0; }
  bool MayHaveWidth(std::string_view line, int64_t cols) { return Measure(line).HasWidth(cols); }

 private:
  struct Measures {
    bool HasWidth(int64_t cols) const {
      return cols == cells || (!is_separated && cols == characters);
    }

    int64_t characters = 0;
    int64_t cells = 0;  // With spaces as separators.
    int64_t bad_cells = 0;
    int64_t foreign = 0;  // Symbols that no maze has.
    uint8_t families = Alphabet::kAnyFamily;
    bool has_fields = false;
    bool is_separated = false;  // Its spaces cannot be cells.
  };

  Measures Measure(std::string_view line);
  bool IsForeign(char32_t code) const;
  bool IsTitleOf(std::string_view line, const Measures& row,
                 std::span<const std::string_view> below);

  const Alphabet& alphabet_;
  const Settings& settings_;
  CellSplitter splitter_;
};

// A title without the quotes and empty cells that a spreadsheet adds.
std::string TitleText(std::string_view line);

}  // namespace bitmaze
