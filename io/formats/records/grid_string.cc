#include "io/formats/records/grid_string.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/formats/records/statements.h"
#include "io/formats/tables/csv_row.h"
#include "io/formats/text/cells.h"
#include "io/read/bytes/encoding.h"
#include "io/read/cursor.h"
#include "io/read/symbol_rows.h"

namespace bitmaze {
namespace {

constexpr bool IsLineBreak(char byte) { return byte == '\n' || byte == '\r'; }

std::string_view TakeCharacters(std::string_view& text, int64_t count) {
  size_t size = 0;
  for (; size < text.size() && count > 0; --count) size += FirstCharacter(text.substr(size)).size;
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

// Empty at the end.
std::string_view TakeCell(std::string_view& text) {
  while (!text.empty() && IsLineBreak(text.front())) text.remove_prefix(1);
  return TakeCharacters(text, 1);
}

// Calls `paint` with the number of each painted cell; false if anything else differs.
template <class Paint>
bool ComparePainted(std::string_view answer, std::string_view grid, std::string_view symbols,
                    Paint paint) {
  for (int64_t number = 0;; ++number) {
    // Most cells are the same, and ASCII.
    size_t same = 0;
    const size_t most = std::min(answer.size(), grid.size());
    while (same < most && answer[same] == grid[same] && answer[same] >= ' ' &&
           static_cast<uint8_t>(answer[same]) < 0x80) {
      ++same;
    }
    answer.remove_prefix(same);
    grid.remove_prefix(same);
    number += static_cast<int64_t>(same);

    const std::string_view given = TakeCell(answer);
    const std::string_view original = TakeCell(grid);
    if (given.empty() || original.empty()) return given == original;
    if (given == original) continue;
    if (symbols.find(given) == std::string_view::npos) return false;
    paint(number);
  }
}

bool MayHaveSeparators(std::string_view text, const Alphabet& alphabet) {
  const auto has = [&](char c) { return text.find(c) != std::string_view::npos; };
  const auto has_unnamed = [&](char c) { return !alphabet.Of(c).named && has(c); };
  if (std::ranges::any_of(std::string_view(",;\t "), has_unnamed)) return true;
  return !alphabet.is_custom() && has(' ') &&
         std::ranges::any_of(std::string_view("0123456789.OoTt"), has);
}

// The width that trimmed rows are filled to: that of the widest, where space is open; otherwise 0.
int64_t PaddedWidth(std::string_view text, const Alphabet& alphabet) {
  const Symbol& space = alphabet.Of(' ');
  if (space.families == 0 || space.role != Symbol::Role::kOpen ||
      (!alphabet.names_space() && text.find(' ') == std::string_view::npos)) {
    return 0;
  }
  size_t width = 0;
  for (const absl::string_view row : absl::StrSplit(ToAbsl(text), absl::ByAnyChar("\r\n"))) {
    if (row.size() > width) width = std::max(width, CountCharacters(FromAbsl(row)));
  }
  return static_cast<int64_t>(width);
}

}  // namespace

std::string_view WithoutSeparators(std::string_view text, const Alphabet& alphabet,
                                   RecordBuilder& builder, std::string& cells) {
  if (!MayHaveSeparators(text, alphabet)) return text;
  std::vector<std::string_view> rows;
  for (const absl::string_view row :
       absl::StrSplit(ToAbsl(text), absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
    rows.push_back(FromAbsl(row));
  }
  CellSplitter splitter(alphabet);
  SpaceRule rule(alphabet);
  for (const std::string_view row : rows) rule.Add(row);
  const RowStyle style = {.spaces_are_cells = rule.spaces_are_cells()};
  bool is_separated = false;  // Otherwise spaces around a row stay, for they were quoted.
  cells.clear();
  for (size_t row = 0; row < rows.size(); ++row) {
    if (!splitter.Split(rows[row], style)) {
      builder.Fail(splitter.Fault(static_cast<int64_t>(row)));
      return text;
    }
    is_separated |= splitter.is_separated();
    cells.append(splitter.cells()).push_back('\n');
  }
  if (!is_separated) return text;
  const size_t size = cells.size();
  cells.append(Cursor::kPadding, '\0');
  return {cells.data(), size};
}

bool LooksLikeGrid(std::string_view cell) {
  constexpr size_t kFewestCells = 9;
  if (cell.starts_with("[[") || cell.starts_with("['") || cell.starts_with("[\"")) return true;
  return cell.size() >= kFewestCells && !Trimmed(cell).empty() &&
         cell.find_first_not_of(" #.01OXSEGLo█\r\n") == std::string_view::npos;
}

int64_t SquareSide(int64_t cells) {
  const int64_t side = std::llround(std::sqrt(static_cast<double>(cells)));
  return side * side == cells ? side : 0;
}

void ReadRowLines(std::string_view text, const Alphabet& alphabet, RecordBuilder& builder) {
  SymbolRows rows(alphabet, builder);
  const int64_t width = PaddedWidth(text, alphabet);
  if (const size_t cols = text.find('\n');
      cols != std::string_view::npos && std::cmp_greater_equal(cols, width)) {
    const int64_t regular = rows.AddRegular(text, static_cast<int64_t>(cols), "\n");
    text.remove_prefix(static_cast<size_t>(regular) * (cols + 1));
  }
  while (!text.empty() && !builder.failed()) {
    std::string_view row = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), row.size() + 1));
    if (row.ends_with('\r')) row.remove_suffix(1);
    if (row.empty()) return builder.Fail(Cat("row ", rows.rows(), " of the maze is empty"));
    rows.AddTrimmed(row, width, 0);
  }
  rows.Finish();
}

void ReadGridString(std::string_view text, bool has_line_end, Fields fields,
                    const Alphabet& alphabet, RecordBuilder& builder) {
  while (!text.empty() && IsLineBreak(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsLineBreak(text.back())) text.remove_suffix(1);
  if (text.empty()) return builder.Fail("the maze is empty");

  const bool is_one_row = has_line_end && !builder.settings().shape && !StatesShape(fields);
  if (is_one_row || text.find('\n') != std::string_view::npos) {
    return ReadRowLines(text, alphabet, builder);
  }

  uint8_t bits = 0;  // This loop vectorises; counting characters does not.
  for (const char byte : text) bits |= static_cast<uint8_t>(byte);
  const auto cells = static_cast<int64_t>(bits < 0x80 ? text.size() : CountCharacters(text));
  const int64_t cols = FlatWidth(cells, fields, builder);
  if (cols == 0) return;
  SymbolRows rows(alphabet, builder);
  text.remove_prefix(static_cast<size_t>(rows.AddRegular(text, cols, "") * cols));
  while (!text.empty() && !builder.failed()) rows.Add(TakeCharacters(text, cols), 0);
  rows.Finish();
}

bool ReadPaintedAnswer(std::string_view answer, std::string_view grid, RecordBuilder& builder) {
  const int64_t cells = builder.grid().cells();
  // The answer "0" to the maze "0" is a length.
  if (builder.failed() || cells < 2 || static_cast<int64_t>(answer.size()) < cells) return false;
  const auto& painted = builder.settings().painted;
  const std::string_view symbols = painted ? std::string_view(*painted) : "oO";
  if (!ComparePainted(answer, grid, symbols, [](int64_t) {})) return false;
  const int64_t cols = builder.grid().cols;
  builder.ExpectPainted();
  return ComparePainted(answer, grid, symbols, [&](int64_t number) {
    if (number < cells) builder.Paint({number / cols, number % cols});
  });
}

}  // namespace bitmaze
