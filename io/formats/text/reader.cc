#include "io/formats/text/reader.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/text/spaces.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

// A line that starts with this many cells is a row, and not a line of ends or numbers.
constexpr size_t kCellsAhead = 4;

// Wider than any memory holds, yet sums of a few such widths cannot overflow.
constexpr int64_t kWidestPadding = int64_t{1} << 60;

// 0123 or 1234, above the columns.
bool IsRuler(std::string_view text) {
  return text.starts_with("0123") || text.starts_with("1234") || text == "123";
}

}  // namespace

TextReader::TextReader(const Alphabet& alphabet, const Settings& settings, const TextHabits& habits)
    : alphabet_(alphabet),
      settings_(settings),
      lines_(alphabet),
      heads_(alphabet, settings, habits, lines_),
      splitter_(alphabet) {
  for (char byte = '!'; byte <= '~'; ++byte) {
    is_cell_byte_[byte] =
        alphabet.OfByte(byte).named || (alphabet.is_lone() && IsAnyOf(byte, ".#1-_"));
  }
}

void TextReader::Read(Cursor& cursor, RecordBuilder& builder) {
  if (ReadLike(cursor, builder)) return;
  ReadAny(cursor, builder);
  PassEmptyLines(cursor, alphabet_);
}

// The bulk of a dataset: a maze of the size and symbols of the one before, with one of each mark,
// an empty line under it, and more cells under that. All else that ReadPlain asks has the same
// answer.
inline bool TextReader::ReadLike(Cursor& cursor, RecordBuilder& builder) {
  const std::string_view text = cursor.Buffered();
  const auto size = static_cast<size_t>(like_.rows * like_.pitch);
  if (size == 0 || size + kCellsAhead >= text.size() || text[size] != '\n' ||
      !StartsWithCells(&text[size + 1]))
    return false;
  like_.text = text.data();
  like_.words = builder.BeginLike();
  if (PackRows(like_, alphabet_, builder) != like_.rows || !builder.FinishLike(cursor.line()))
    return false;
  cursor.Skip(size + 1, like_.rows + 1);
  return true;
}

void TextReader::ReadAny(Cursor& cursor, RecordBuilder& builder) {
  like_.rows = 0;
  heads_.Begin();
  first_line_ = cursor.line();
  const TextHead& head = heads_.head();
  while (!ReadPlain(cursor, builder)) {
    builder.Begin(settings_, first_line_);
    HeadReader::Found found = HeadReader::Found::kRow;
    try {
      if (settings_.shape && ReadFlattened(*settings_.shape, cursor, builder)) return;
      if (PassStraySpaces(cursor)) {
        if (head.is_empty) return;
        continue;
      }
      layout_ = {};
      if (!PassColumnNumbers(cursor)) found = heads_.ReadLine(cursor);
    } catch (const LimitReached&) {
      // The line is too long. It counts as a row, which refuses its maze.
    }
    if (found == HeadReader::Found::kRow) return ReadAnyRows(cursor, builder);
    if (found == HeadReader::Found::kNoMaze) {
      if (head.fault.empty()) return;
      builder.Fail(head.fault, head.fault_line);
      return builder.Finish();
    }
  }
}

// The usual maze: unspaced rows of one pair of symbols, which the vector path sorts and reads in
// one pass. Two such rows are no head, so it reads them just as the general path would. If false,
// the cursor has not moved, and the record must be begun again.
inline bool TextReader::ReadPlain(Cursor& cursor, RecordBuilder& builder) {
  std::string_view text = cursor.Buffered();
  const auto two_rows = static_cast<size_t>(2 * read_.cols + 4);
  if (text.size() < two_rows) text = cursor.TryPeek(std::min<size_t>(two_rows, kHeadBytes));
  if (text.empty() || text[0] == ' ' || alphabet_.OfByte(text[0]).families == 0 ||
      settings_.shape || IsRuler(text))
    return false;
  // The width of the maze before saves the search for the line's end. A wrong one is not taken.
  auto cols = static_cast<size_t>(read_.cols);
  if (cols >= text.size() || text[cols] != '\n') cols = text.find('\n');
  if (cols > static_cast<size_t>(settings_.limits.record_bytes)) return false;
  const size_t pitch = cols + 1;
  const TextHead& head = heads_.head();
  const int64_t expected = head.is_empty ? -1 : head.expected_rows();
  const int64_t most = expected > 0 ? expected : INT64_MAX;
  builder.Begin(settings_, first_line_);
  SymbolRows rows(alphabet_, builder);
  const bool has_return = text[cols - 1] == '\r';
  const int64_t taken = has_return
                            ? rows.AddRegular(text, static_cast<int64_t>(cols) - 1, "\r\n", most)
                            : rows.AddRegular(text, static_cast<int64_t>(cols), "\n", most);
  if (taken < 2) return false;

  const size_t end = taken * pitch + (has_return ? 1 : 0);
  const bool has_ended =
      end < text.size() && text[end] == '\n' && (!has_return || text[end - 1] == '\r');
  if ((rows.open() <= ' ' || alphabet_.is_custom()) && AreSpacesInDoubt(rows, has_ended))
    return false;
  cursor.Skip(taken * pitch, taken);
  read_ = {.rows = taken, .cols = rows.cols(), .families = rows.families()};
  if (!has_ended) {
    layout_ = {.first_line = cursor.line() - taken};
    ReadRows(cursor, rows, builder);
  }
  Finish(cursor, rows, builder);
  const SymbolPair pair = builder.likely_symbols();
  if (has_ended && !has_return && head.is_empty && builder.was_usual() &&
      !alphabet_.names_space() && rows.open() == static_cast<char32_t>(pair.open) &&
      rows.wall() == static_cast<char32_t>(pair.wall) && pair.open != ' ' && pair.wall != ' ') {
    like_ = {.cols = read_.cols,
             .pitch = read_.cols + 1,
             .rows = taken,
             .gap = '\n',
             .gap_mask = 0xff,
             .pair = pair,
             .has_open = true,
             .has_wall = true};
  }
  return true;
}

// Whether spaces may yet turn out to be separators, or trimmed rows may widen the maze.
bool TextReader::AreSpacesInDoubt(const SymbolRows& rows, bool has_ended) const {
  const Symbol& space = alphabet_.Of(' ');
  const char32_t like_space = space.role == Symbol::Role::kOpen ? rows.open() : rows.wall();
  if (space.families == 0 || (!alphabet_.names_space() && like_space > ' ')) return false;
  if (like_space == ' ' && !space.named &&
      (space.role == Symbol::Role::kWall || alphabet_.names_number()))
    return true;
  const std::optional<Shape>& sizes = heads_.head().sizes;
  return !has_ended || (sizes && (sizes->rows != rows.rows() || sizes->cols != rows.cols()));
}

inline void TextReader::Finish(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder) {
  rows.Finish();
  if (rows.open() == ' ' && !alphabet_.names_space() && !builder.failed() && !settings_.shape &&
      !heads_.head().sizes) {
    if (const std::string doubt = DoubtAboutSpaces(builder); !doubt.empty()) builder.Fail(doubt);
  }
  if (MayHaveFoot(cursor)) heads_.ReadFoot(cursor, builder.start_count() > 0);
  if (!heads_.head().is_empty) heads_.Apply(read_, builder);
  builder.Finish();
}

// False where an empty line is followed by cells.
inline bool TextReader::MayHaveFoot(Cursor& cursor) const {
  std::string_view text = cursor.Buffered();
  if (text.size() < kCellsAhead + 2) text = cursor.TryPeek(kCellsAhead + 2);
  if (text.size() < kCellsAhead + 2) return !text.empty();
  const size_t first = text[0] == '\r' ? 2 : 1;
  return text[first - 1] != '\n' || !StartsWithCells(&text[first]);
}

// It has no branch for each cell, since a maze's first cells are as good as random.
inline bool TextReader::StartsWithCells(const char* text) const {
  bool are_cells = true;
  for (size_t at = 0; at < kCellsAhead; ++at)
    are_cells &= is_cell_byte_[static_cast<uint8_t>(text[at])];
  return are_cells;
}

// A whole maze on one line.
bool TextReader::ReadFlattened(Shape shape, Cursor& cursor, RecordBuilder& builder) {
  const TextLine line = lines_.First(cursor);
  if (!(line.is_cells() || line.lone_letter != 0) || !splitter_.SplitAlone(line.text) ||
      splitter_.width() != shape.rows * shape.cols) {
    return false;
  }
  SymbolRows rows(alphabet_, builder);
  std::string_view cells = splitter_.cells();
  cells.remove_prefix(rows.AddRegular(cells, shape.cols, "") * shape.cols);
  while (!cells.empty()) {
    size_t size = 0;
    for (int64_t col = 0; col < shape.cols && size < cells.size(); ++col)
      size += FirstCharacter(cells.substr(size)).size;
    rows.Add(cells.substr(0, size), cursor.line());
    cells.remove_prefix(size);
  }
  PassLine(cursor);
  read_ = {.rows = shape.rows, .cols = shape.cols, .families = rows.families()};
  Finish(cursor, rows, builder);
  return true;
}

// pandas numbers the columns from 0, and R heads them V1, V2 and so on. Both may number the rows.
bool TextReader::PassColumnNumbers(Cursor& cursor) {
  const TextLine line = lines_.First(cursor);
  const bool is_from_r = line.text.find("V1") != std::string_view::npos;
  const std::string_view prefix = is_from_r ? "V" : "";
  const char base = is_from_r ? '1' : '0';
  const size_t first = line.text.find(base);
  if (!line.is_cells() || first == std::string_view::npos ||
      (line.count > 0 && line.values[0] != 0) || (alphabet_.Of('2').named && !is_from_r))
    return false;
  const auto fields_of = [](std::string_view text) {
    return absl::StrSplit(ToAbsl(text), absl::ByAnyChar(" \t,;\""), absl::SkipEmpty());
  };
  size_t count = 0;
  for (const absl::string_view field : fields_of(line.text)) {
    if (field != Cat(prefix, count++ + (base - '0'))) return false;
  }
  const TextLine next = lines_.At(cursor, line.size);
  const std::vector<absl::string_view> row = fields_of(next.text);
  layout_.style.has_row_numbers =
      row.size() == count + 1 && row[0] == std::string{base} && first > next.text.find(base);
  // With empty cells, a row has fewer numbers than fields.
  const bool is_header = count > (is_from_r ? 1 : 2) && splitter_.SplitAlone(next.text) &&
                         std::cmp_equal(splitter_.width(), count);
  if (!layout_.style.has_row_numbers && !is_header) return false;
  PassLine(cursor);
  return true;
}

// Lines of spaces above the rows are rows only if space is open, and they have the rows' width.
bool TextReader::PassStraySpaces(Cursor& cursor) {
  const TextLine line = lines_.First(cursor);
  if (line.kind != LineKind::kSpaces) return false;
  splitter_.Split(line.text, {.spaces_are_cells = true});
  const int64_t width = splitter_.width();
  layout_ = {};
  Survey(cursor);
  const std::optional<Shape>& sizes = heads_.head().sizes;
  if (layout_.style.spaces_are_cells) {
    if (sizes ? layout_.filled_rows <= sizes->rows : layout_.filled_rows > 0 && width == read_.cols)
      return false;
    if (layout_.filled_rows == 0 && alphabet_.names_space() &&
        lines_.At(cursor, line.size).size == line.size)
      return false;
  }
  while (lines_.At(cursor, 0).kind == LineKind::kSpaces && lines_.At(cursor, 0).size == line.size)
    PassLine(cursor);
  return true;
}

// Looks ahead until the rows show whether spaces are cells and, if so, on to the widest row, which
// it leaves in `read_.cols`.
void TextReader::Survey(Cursor& cursor) {
  constexpr size_t kMostBytes = 1 << 20;
  const TextHead& head = heads_.head();
  const int64_t stated_rows = head.sizes ? head.sizes->rows : 0;
  SpaceRule rule(alphabet_);
  bool has_space = alphabet_.names_space();
  bool is_after_blank = false;
  size_t widest_size = 0;
  read_ = {};
  for (size_t at = 0, count = 0; at < kMostBytes && rule.spaces_are_cells(); ++count) {
    const std::string_view rest = cursor.Buffered().substr(at);
    // A line with no more bytes than the widest row has cells is no wider.
    if (has_space && rule.is_settled() && widest_size > 0 && rest.find('\n') + 1 == widest_size &&
        rest.find_first_not_of(' ') + 2 < widest_size &&
        !std::cmp_equal(count, head.expected_rows())) {
      at += widest_size;
      layout_.filled_rows = static_cast<int64_t>(count) + 1;
      continue;
    }
    const TextLine line = lines_.At(cursor, at);
    at += line.size;
    if (line.kind == LineKind::kSpaces ||
        (line.kind == LineKind::kEmpty && std::cmp_less(count, stated_rows))) {
      is_after_blank = count > 0 && layout_.filled_rows > 0;
      continue;
    }
    const bool is_next_head =
        line.kind == LineKind::kNumbers && count > 0 && head.has_numbers() &&
        (!alphabet_.names_number() || std::cmp_equal(count, head.expected_rows()));
    if (!(line.is_cells() || line.lone_letter != 0) || is_next_head) break;
    // What follows a blank line may be another maze.
    if (!(is_after_blank && has_space)) rule.Add(line.text);
    if (!rule.spaces_are_cells()) break;
    splitter_.Split(line.text, {.spaces_are_cells = true});
    has_space |= splitter_.cells().find(' ') != std::string_view::npos;
    read_.cols = std::max(read_.cols, splitter_.width());
    if (std::cmp_equal(line.text.size(), read_.cols)) widest_size = line.size;
    layout_.filled_rows = static_cast<int64_t>(count) + 1;
  }
  layout_.style.spaces_are_cells = rule.spaces_are_cells() && !layout_.style.has_row_numbers;
  const Symbol& space = alphabet_.Of(' ');
  if (layout_.style.spaces_are_cells && space.role == Symbol::Role::kOpen && has_space) {
    const int64_t stated_cols = head.sizes ? std::min(head.sizes->cols, kWidestPadding) : 0;
    layout_.padded_cols = std::max({read_.cols, stated_cols, int64_t{1}});
  }
}

void TextReader::ReadAnyRows(Cursor& cursor, RecordBuilder& builder) {
  const TextHead& head = heads_.head();
  Survey(cursor);
  const TextLine first = lines_.At(cursor, 0);
  layout_.is_plain = splitter_.Split(first.text, layout_.style) && splitter_.cells() == first.text;
  layout_.indent = splitter_.indent();
  layout_.first_line = cursor.line();
  read_ = {.cols = std::max(layout_.padded_cols, splitter_.width()),
           .is_separated = splitter_.is_separated()};
  if (layout_.padded_cols > 0) layout_.padded_cols = read_.cols;
  if (IsRuler(splitter_.cells()) && alphabet_.is_lone() && alphabet_.names_number() &&
      !alphabet_.Of('2').named) {
    builder.Fail(
        "the first row seems to number the columns; take it out, or list its digits in "
        "--wall and --open",
        cursor.line());
  }
  SymbolRows rows(alphabet_, builder);
  // Empty lines under the size line are trimmed rows, if the rest is too short without them.
  if (layout_.padded_cols > 0 && head.sizes) {
    read_.rows = std::clamp<int64_t>(head.sizes->rows - layout_.filled_rows, 0, head.empty_lines);
    for (int64_t row = 0; row < read_.rows; ++row) rows.AddTrimmed("", read_.cols, first_line_);
    layout_.filled_rows += read_.rows;
  }
  ReadRows(cursor, rows, builder);
  Finish(cursor, rows, builder);
}

void TextReader::ReadRows(Cursor& cursor, SymbolRows& rows, RecordBuilder& builder) {
  // The first line is known to be a row.
  for (const int64_t first = cursor.line() == layout_.first_line ? read_.rows : -1;; ++read_.rows) {
    try {
      while (read_.rows > std::max<int64_t>(first, 0) && ReadRun(cursor, rows)) {
      }
      const TextLine line = lines_.First(cursor);
      read_.families = rows.families();
      if (read_.rows != first && !IsRow(line, cursor)) return;
      if (!builder.failed()) AddRow(lines_.First(cursor).text, cursor.line(), rows, builder);
    } catch (const LimitReached& limit) {
      builder.Refuse(Refusal::kLimit, limit.what(), cursor.line());
    }
    PassLine(cursor);
  }
}

// Takes as many rows as the vector path can. The line after the expected rows is left to IsRow.
bool TextReader::ReadRun(Cursor& cursor, SymbolRows& rows) {
  const int64_t left = heads_.head().expected_rows() - read_.rows;
  const std::string_view line = cursor.PeekLine();
  const auto width = static_cast<int64_t>(WithoutLineEnd(line).size());
  const std::string_view gap = line.substr(width);
  if (left == 0 || gap.empty() || gap.size() > 2) return false;
  const int64_t most = left > 0 ? left : INT64_MAX;
  int64_t taken = 0;
  if (layout_.is_plain && width == read_.cols) {
    taken = rows.AddRegular(cursor.Buffered(), width, gap, most);
  } else if (read_.is_separated && layout_.indent == 0 && !layout_.style.has_row_numbers &&
             width == 2 * read_.cols - 1) {
    taken = rows.AddRegular(splitter_.SplitEvenRows(cursor.Buffered(), line, layout_.style),
                            read_.cols, "", most);
  }
  cursor.Skip(taken * line.size(), taken);
  read_.rows += taken;
  return taken > 0;
}

bool TextReader::IsRow(const TextLine& line, Cursor& cursor) {
  const std::optional<Shape>& sizes = heads_.head().sizes;
  const bool is_trimmed_row =
      layout_.padded_cols > 0 && read_.rows < (sizes ? sizes->rows : layout_.filled_rows);
  switch (line.kind) {
    case LineKind::kNone:
    case LineKind::kEnds:
      return false;
    case LineKind::kEmpty:
      return is_trimmed_row && sizes;
    case LineKind::kSpaces:
      if (!layout_.style.spaces_are_cells || read_.rows == heads_.head().expected_rows())
        return false;
      splitter_.Split(line.text, layout_.style);
      return is_trimmed_row || splitter_.width() == read_.cols;
    case LineKind::kNumbers:
    case LineKind::kTitle:
      return heads_.IsRow(cursor, read_);
    default:
      return true;
  }
}

void TextReader::AddRow(std::string_view text, int64_t line, SymbolRows& rows,
                        RecordBuilder& builder) {
  if (layout_.is_plain && std::ssize(text) == read_.cols && layout_.padded_cols == 0)
    return rows.Add(text, line);
  if (!splitter_.Split(text, layout_.style)) return builder.Fail(splitter_.Fault(read_.rows), line);
  const std::string_view cells = splitter_.cells();
  if (layout_.padded_cols > 0 && splitter_.indent() == layout_.indent) {
    const size_t filled = cells.find_last_not_of(' ') + 1;
    return rows.AddTrimmed(splitter_.width() > read_.cols ? cells.substr(0, filled) : cells,
                           read_.cols, line);
  }
  const int64_t indent = splitter_.indent();
  if (indent == layout_.indent) return rows.Add(cells, line);
  if (!read_.is_separated) {
    return builder.Fail(
        "this row is indented unlike the first; if spaces are open, name them with --open", line);
  }
  // Of the two rows, the one that starts later has an empty cell.
  const bool is_first = indent < layout_.indent;
  builder.Fail(EmptyCellCause(is_first ? 0 : read_.rows, 0), is_first ? layout_.first_line : line);
}

}  // namespace bitmaze
