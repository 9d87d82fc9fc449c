#include "io/formats/text/text_maze_reader.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {

TextMazeReader::TextMazeReader(const Alphabet& alphabet, const Settings& settings,
                               bool has_headings)
    : alphabet_(alphabet),
      settings_(settings),
      has_headings_(has_headings),
      judge_(alphabet, settings),
      splitter_(alphabet),
      plain_start_(alphabet, settings, judge_) {}

void TextMazeReader::Read(Cursor& cursor, RecordBuilder& builder) {
  builder.Begin(settings_, cursor.line());
  if (settings_.shape && ReadFlattened(*settings_.shape, cursor, builder)) return;
  if (SymbolRows rows(alphabet_, builder); plain_start_.Read(cursor, rows, builder, maze_)) {
    return ReadRows(cursor, rows, builder);
  }
  builder.Begin(settings_, cursor.line());
  maze_ = {};
  if (ReadHead(cursor, builder)) {
    SymbolRows rows(alphabet_, builder);
    ReadRows(cursor, rows, builder);
  } else if (builder.failed()) {
    builder.Finish();
  }
}

// A whole maze on one line.
bool TextMazeReader::ReadFlattened(Shape shape, Cursor& cursor, RecordBuilder& builder) {
  const std::string_view line = WithoutLineEnd(cursor.PeekLine());
  if (!splitter_.Split(line, splitter_.StyleOf({&line, 1}))) return false;
  std::string_view cells = splitter_.cells();
  const auto count = static_cast<int64_t>(CountCharacters(cells));
  if (count % shape.cols != 0 || count / shape.cols != shape.rows) return false;
  SymbolRows rows(alphabet_, builder);
  while (!cells.empty()) {
    size_t size = 0;
    for (int64_t col = 0; col < shape.cols; ++col) size += FirstCharacter(cells.substr(size)).size;
    rows.Add(cells.substr(0, size), cursor.line());
    cells.remove_prefix(size);
  }
  rows.Finish();
  builder.Finish();
  PassLine(cursor);
  return true;
}

void TextMazeReader::PassLines(size_t count, Cursor& cursor) {
  if (count == 0) return;
  for (; count > 0; --count) PassLine(cursor);
  ahead_.Peek(cursor, alphabet_);
}

// Passes what stands above the rows, and settles their style. False if there are no rows.
bool TextMazeReader::ReadHead(Cursor& cursor, RecordBuilder& builder) {
  ahead_.Peek(cursor, alphabet_);
  const std::vector<std::string_view>& lines = ahead_.lines;
  const auto spaces =
      static_cast<size_t>(std::ranges::find_if_not(lines, IsOnlySpaces) - lines.begin());
  if (spaces > 0) {
    const size_t reference = std::min(spaces, lines.size() - 1);
    const bool may_be_rows = spaces < lines.size()
                                 ? !judge_.HasForeignSymbol(lines[spaces])
                                 : spaces > 1 && alphabet_.is_custom() && alphabet_.Of(' ').named;
    if (!may_be_rows || lines[0].size() != CountCharacters(lines[reference]) ||
        !splitter_.StyleOf(lines).spaces_are_cells) {
      PassLine(cursor);
      return false;
    }
  } else if (!ReadTitles(cursor, builder) || !ReadSizeLine(cursor, builder)) {
    return false;
  }
  if (lines.empty()) return true;

  const std::optional<bool> has_row_numbers = judge_.ColumnNumbers(lines);
  if (has_row_numbers) PassLines(1, cursor);
  std::span<const std::string_view> own = lines;
  if (maze_.sizes && maze_.sizes->rows)
    own = own.first(std::clamp<size_t>(*maze_.sizes->rows, 1, own.size()));
  const auto ends_own = [&](std::string_view line) {
    return (IsOnlySpaces(line) && line.size() != CountCharacters(own[0])) ||
           (maze_.has_title && judge_.IsProse(line));
  };
  own = {own.begin(), std::find_if(own.begin() + 1, own.end(), ends_own)};
  maze_.style =
      has_row_numbers == true ? RowStyle{.has_row_numbers = true} : splitter_.StyleOf(own);
  maze_.is_plain = splitter_.Split(own[0], maze_.style) && splitter_.cells() == own[0];
  maze_.indent = splitter_.indent();
  maze_.cols =
      static_cast<int64_t>(std::max(CountCharacters(splitter_.cells()), splitter_.fields()));
  maze_.has_spaces = maze_.style.spaces_are_cells && own[0].find(' ') != std::string_view::npos;
  return true;
}

bool TextMazeReader::ReadTitles(Cursor& cursor, RecordBuilder& builder) {
  const auto take_titles = [&](size_t count) {
    const std::span titles = std::span(ahead_.lines).first(count);
    const auto in_words =
        std::ranges::find_if(titles, [&](auto line) { return judge_.IsProse(line); });
    const bool is_count = in_words == titles.end() && judge_.SizeLineAt(ahead_, count);
    if (!is_count) builder.SetId(TitleText(in_words != titles.end() ? *in_words : titles[0]));
    maze_.has_title = true;
    for (; count > 0; --count) PassLine(cursor);
  };
  while (has_headings_ && judge_.IsHeading(ahead_)) {
    const int64_t line = cursor.line();
    take_titles(ahead_.lines.size());
    PassEmptyLines(cursor, alphabet_);
    if (cursor.AtEnd()) {
      builder.Fail(
          "no maze follows this text; if it is one, name its symbols with --wall and --open", line);
      return false;
    }
    ahead_.Peek(cursor, alphabet_);
  }
  if (const size_t count = judge_.CountTitles(ahead_); count > 0) {
    take_titles(count);
    ahead_.Peek(cursor, alphabet_);
  }
  return true;
}

bool TextMazeReader::ReadSizeLine(Cursor& cursor, RecordBuilder& builder) {
  maze_.sizes = judge_.SizeLineAt(ahead_, 0);
  if (!maze_.sizes) return true;
  const SizeLine& sizes = *maze_.sizes;
  const int64_t line = cursor.line();
  if (sizes.numbers != settings_.header.size()) {
    builder.Fail(Cat("the size line has ", sizes.numbers, " numbers, not ", settings_.header.size(),
                     "; say what they mean with --header, such as --header rows,cols,break"),
                 line);
  }
  builder.SetBreaks(sizes.Breaks());
  const bool stands_apart = ahead_.lines.size() == 1 && ahead_.is_complete;
  PassLine(cursor);
  if (stands_apart) PassEmptyLines(cursor, alphabet_);
  ahead_.Peek(cursor, alphabet_);
  if (stands_apart && (ahead_.lines.empty() ||
                       (sizes.cols && !judge_.MayHaveWidth(ahead_.lines[0], *sizes.cols)))) {
    builder.Fail(
        "no rows follow this size line; if it is a row, name its symbols with --wall or --open",
        line);
    return false;
  }
  return true;
}

void TextMazeReader::ReadRows(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder) {
  while (!cursor.Buffered().starts_with('\n')) {
    try {
      if (!ReadRow(cursor, rows, builder)) break;
    } catch (const LimitReached& limit) {
      builder.Refuse(Refusal::kLimit, limit.what(), cursor.line());
      PassLine(cursor);
      ++maze_.rows;
    }
  }
  if (maze_.sizes) {
    const std::string cause = maze_.sizes->Disagreement(maze_.rows, maze_.cols);
    if (!cause.empty()) builder.Fail(cause);
  }
  if (const auto& shape = settings_.shape;
      shape && (shape->rows != maze_.rows || shape->cols != maze_.cols)) {
    builder.Fail(Cat("the maze has ", maze_.rows, " rows of ", maze_.cols,
                     ", which does not fit --shape ", shape->rows, ",", shape->cols));
  }
  rows.Finish();
  builder.Finish();
}

// Reads one row, or as many as the vector path takes. False at the end of the maze.
bool TextMazeReader::ReadRow(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder) {
  std::string_view line = cursor.PeekLine();
  const size_t pitch = line.size();
  const size_t cols = WithoutLineEnd(line).size();
  const int64_t promised = maze_.sizes ? maze_.sizes->rows.value_or(INT64_MAX) : INT64_MAX;
  if (maze_.is_plain && pitch > cols && pitch <= cols + 2 && maze_.rows < promised) {
    const int64_t taken = rows.AddRegular(cursor.Buffered(), static_cast<int64_t>(cols),
                                          line.substr(cols), promised - maze_.rows);
    cursor.Skip(taken * pitch, taken);
    maze_.rows += taken;
    if (taken > 0) return true;
  }
  if (!maze_.is_plain && maze_.rows > 0 && maze_.rows < promised && maze_.indent == 0 &&
      !maze_.style.has_row_numbers && std::cmp_equal(cols, 2 * maze_.cols - 1)) {
    const std::string_view cells = splitter_.SplitEvenRows(cursor.Buffered(), line, maze_.style);
    const int64_t taken = rows.AddRegular(cells, maze_.cols, "", promised - maze_.rows);
    cursor.Skip(taken * pitch, taken);
    maze_.rows += taken;
    if (taken > 0) return true;
  }
  if (IsEmptyLine(line, alphabet_)) {
    const auto separators =
        std::ranges::count_if(line, [](char c) { return c == ',' || c == ';' || c == '\t'; });
    if (!maze_.style.blanks_are_cells || separators == 0 || separators + 1 != maze_.cols)
      return false;
  } else if (maze_.rows > 0 && EndsMaze(cursor, rows)) {
    return false;
  }
  line = cursor.Buffered().substr(0, pitch);
  if (!builder.failed()) AddSplitRow(line.substr(0, cols), cursor.line(), rows, builder);
  cursor.Skip(pitch, line.ends_with('\n') ? 1 : 0);
  ++maze_.rows;
  return true;
}

// Whether the line at the cursor, which is not empty, is no part of this maze.
bool TextMazeReader::EndsMaze(Cursor& cursor, const SymbolRows& rows) {
  const std::string_view line = WithoutLineEnd(cursor.PeekLine());
  const bool is_complete = maze_.sizes && maze_.rows >= maze_.sizes->rows.value_or(INT64_MAX);
  if (IsOnlySpaces(line)) {
    if (is_complete || !maze_.style.spaces_are_cells || !rows.Allows(' ')) return true;
    splitter_.Split(line, maze_.style);
    if (std::ssize(splitter_.cells()) == maze_.cols) return false;
    // Among rows with spaces, it is a ragged row if more of them follow.
    const bool has_spaces = maze_.has_spaces || rows.NeedsSpace();
    ahead_.Peek(cursor, alphabet_);
    return !has_spaces || std::ranges::all_of(ahead_.lines, IsOnlySpaces);
  }
  if (!maze_.sizes && !maze_.has_title) return false;
  if (is_complete && plain_start_.SizesOf(line)) return true;
  if (!is_complete && splitter_.Split(line, maze_.style) &&
      static_cast<int64_t>(CountCharacters(splitter_.cells())) == maze_.cols) {
    return false;
  }
  ahead_.Peek(cursor, alphabet_);
  const std::string_view first = ahead_.lines[0];
  if (maze_.sizes && judge_.SizeLineAt(ahead_, 0)) return true;
  if (is_complete)
    return judge_.IsProse(first) ||
           (judge_.HasForeignSymbol(first) && !judge_.MayHaveWidth(first, maze_.cols));
  return judge_.IsProse(first) && judge_.CountTitles(ahead_) > 0;
}

void TextMazeReader::AddSplitRow(std::string_view line, int64_t number, SymbolRows& rows,
                                 RecordBuilder& builder) {
  if (maze_.is_plain && !alphabet_.is_custom() && std::ssize(line) == maze_.cols)
    return rows.Add(line, number);
  bool is_sound = splitter_.Split(line, maze_.style);
  // Spaces after a full row, or between the cells of only this row.
  if (maze_.is_plain && maze_.style.spaces_are_cells &&
      splitter_.cells().size() > static_cast<size_t>(maze_.cols) &&
      static_cast<int64_t>(CountCharacters(splitter_.cells())) != maze_.cols && !maze_.has_spaces &&
      !rows.NeedsSpace()) {
    const bool fits = splitter_.Split(line, {}) &&
                      static_cast<int64_t>(CountCharacters(splitter_.cells())) == maze_.cols;
    is_sound = fits || splitter_.Split(line, maze_.style);
  }
  if (!is_sound) return builder.Fail(splitter_.Fault(maze_.rows), number);
  rows.Add(splitter_.cells(), number);
  if (splitter_.indent() != maze_.indent) {
    builder.Fail(
        "this row is indented unlike the first; if spaces or empty cells are open, name "
        "them with --open",
        number);
  }
}

}  // namespace bitmaze
