#include "io/formats/text/plain_start.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "absl/strings/ascii.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {

bool PlainStart::Read(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder,
                      TextMaze& maze) const {
  if (settings_.header.size() == 1) return false;
  maze.sizes.reset();
  maze.has_title = false;
  try {
    return ReadRows(0, 0, cursor, rows, maze) ||
           (rows.rows() == 0 && ReadUnderHead(cursor, rows, builder, maze));
  } catch (const std::runtime_error&) {
    return false;  // Damage, or a line past the limit: the general path meets it in its place.
  }
}

std::optional<SizeLine> PlainStart::SizesOf(std::string_view line) const {
  if (line.empty() || !absl::ascii_isdigit(line[0]) || alphabet_.Of('2').named) return std::nullopt;
  std::optional<SizeLine> sizes = SizeLine::Parse(line, settings_.header);
  const bool is_plain =
      sizes && sizes->numbers == settings_.header.size() && sizes->rows > 1 && sizes->cols > 2;
  return is_plain ? sizes : std::nullopt;
}

bool PlainStart::ReadUnderHead(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder,
                               TextMaze& maze) const {
  constexpr size_t kLongestTitle = 256;
  std::string_view line = cursor.PeekLine();
  size_t head_bytes = 0;
  std::string title;
  if (line.size() <= kLongestTitle && judge_.IsProse(line)) {
    title = WithoutLineEnd(line);
    head_bytes = line.size();
    line = cursor.PeekLine(head_bytes);
  }
  maze.has_title = !title.empty();
  maze.sizes = SizesOf(WithoutLineEnd(line));
  if (maze.sizes) {
    head_bytes += line.size();
    line = cursor.PeekLine(head_bytes);
    builder.SetBreaks(maze.sizes->Breaks());
  }
  const size_t cols = WithoutLineEnd(line).size();
  if (maze.has_title) {
    const std::string id = TitleText(title);
    const bool may_be_row = CountCharacters(title) == cols || CountCharacters(id) == cols ||
                            id.find_first_of(" \t,;") == cols || judge_.IsProse(line);
    if (may_be_row) return false;
    builder.SetId(id);
  }
  if (maze.sizes ? maze.sizes->cols != static_cast<int64_t>(cols) : !maze.has_title) return false;
  return ReadRows(head_bytes, (maze.has_title ? 1 : 0) + (maze.sizes ? 1 : 0), cursor, rows, maze);
}

inline bool PlainStart::ReadRows(size_t head_bytes, int64_t head_lines, Cursor& cursor,
                                 SymbolRows& rows, TextMaze& maze) const {
  const std::string_view line = cursor.PeekLine(head_bytes);
  const std::string_view first = WithoutLineEnd(line);
  const size_t pitch = line.size();
  const size_t cols = first.size();
  if (cols == 0 || pitch == cols || pitch > cols + 2) return false;
  const bool has_spaces = first.find(' ') != std::string_view::npos;
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  const bool may_be_numbers = alphabet_.is_custom() && is_digit(first[0]) &&
                              std::ranges::count_if(first, is_digit) != std::ssize(first);
  if (may_be_numbers || (has_spaces && !SpacesAreCells(first))) return false;

  const std::string_view text = cursor.TryPeek(head_bytes + 2 * pitch + 1).substr(head_bytes);
  const std::string_view gap = text.substr(cols, pitch - cols);
  const int64_t most = maze.sizes ? maze.sizes->rows.value_or(INT64_MAX) : INT64_MAX;
  const int64_t taken = rows.AddRegular(text, static_cast<int64_t>(cols), gap, most);
  if (taken == 0 || (taken == 1 && !text.substr(pitch).starts_with(gap))) return false;
  cursor.Skip(head_bytes + taken * pitch, head_lines + taken);
  maze.style = {.spaces_are_cells = true};
  maze.rows = taken;
  maze.cols = rows.cols();
  maze.indent = 0;
  maze.is_plain = true;
  maze.has_spaces = has_spaces;
  return true;
}

// They are where they cannot separate single cells, and only walls and marks are between them.
bool PlainStart::SpacesAreCells(std::string_view row) const {
  int words = 0;
  int symbols = 0;
  bool is_odd = false;
  char previous = ' ';
  for (const char byte : row) {
    const Symbol& symbol = alphabet_.OfByte(byte);
    const int is_symbol = byte != ' ' ? 1 : 0;
    is_odd |= (is_symbol & static_cast<int>(!symbol.named | (symbol.role == Symbol::Role::kOpen) |
                                            (byte >= '0' && byte <= '9'))) != 0;
    words += is_symbol & static_cast<int>(previous == ' ');
    symbols += is_symbol;
    previous = byte;
  }
  return !is_odd && words > 1 && symbols > words;
}

}  // namespace bitmaze
