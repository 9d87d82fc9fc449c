#include "io/formats/text/head.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

std::string_view TakeTextLine(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

}  // namespace

TextHabits TextHabits::Of(std::string_view text, bool is_whole, const Alphabet& alphabet) {
  constexpr size_t kMostPatterns = 8;
  TextHabits habits;
  std::string_view start = text;
  const TextLine first = SortLine(TakeTextLine(start), alphabet);
  if (first.kind == LineKind::kRow) return habits;
  const bool is_lone = first.kind == LineKind::kNumbers && first.count == 1;
  int64_t mazes = 0;  // Runs of rows, with empty lines or titles between them.
  bool is_head = true;
  bool in_rows = false;
  for (int64_t number = 0; !text.empty() && (is_lone || number < 256); ++number) {
    const TextLine line = SortLine(TakeTextLine(text), alphabet);
    const bool is_row = line.is_cells() && number > 0;
    mazes += is_row && !in_rows ? 1 : 0;
    in_rows = is_row;
    if (is_head && line.is_cells()) {
      is_head = false;
      const size_t next = WithoutLineEnd(text.substr(0, text.find('\n'))).size();
      habits.has_numbers =
          line.kind == LineKind::kNumbers &&
          (HasAnyOf(line.text, "23456789") || (next > 0 && next != line.text.size()));
    }
    habits.has_ids |= is_lone && first.values[0] <= 1 && line.count == 1 && line.values[0] == 2;
    // A title whose number could be a row sets no pattern.
    const auto digits = std::ranges::count_if(line.text, absl::ascii_isdigit);
    if (line.kind == LineKind::kTitle && digits > 0 && !MayHaveStatements(line.text) &&
        (digits < 3 || HasAnyOf(line.text, "23456789")) &&
        habits.title_patterns.size() < kMostPatterns &&
        std::ranges::count(habits.title_patterns, TitlePattern(line.text)) == 0) {
      habits.title_patterns.push_back(TitlePattern(line.text));
    }
  }
  habits.has_count = is_lone && mazes > 0 &&
                     (is_whole ? mazes == first.values[0] : mazes > 1 && mazes <= first.values[0]);
  return habits;
}

HeadReader::Cells HeadReader::Measure(const TextLine& line) {
  if (!line.is_cells()) return {};
  const bool is_sound = splitter_.SplitAlone(line.text);
  return {.width = splitter_.width(),
          .is_separated = splitter_.is_separated(),
          .families = is_sound ? FamiliesOf(splitter_.cells(), alphabet_, false) : uint8_t{0},
          .is_named = is_sound && FamiliesOf(splitter_.cells(), alphabet_, true) != 0};
}

// The line's numbers, read as --header says.
std::optional<Shape> HeadReader::SizesIn(const TextLine& line) const {
  if (line.count != settings_.header.size()) return std::nullopt;
  const auto number = [&](HeaderField field) {
    return line.values[std::ranges::find(settings_.header, field) - settings_.header.begin()];
  };
  const Shape sizes = {number(HeaderField::kRows), number(HeaderField::kCols)};
  return sizes.rows > 0 && sizes.cols > 0 ? std::optional(sizes) : std::nullopt;
}

// A judge's input may end with a size of zero.
bool HeadReader::IsClosing(const TextLine& line, const TextLine& next) const {
  return habits_.has_numbers && line.kind == LineKind::kNumbers && !next.is_filled() &&
         (line.count == 1 || line.count == settings_.header.size()) &&
         std::ranges::count(line.numbers(), 0) == std::ssize(line.numbers());
}

bool HeadReader::GivesWidthOf(const TextLine& line, const TextLine& next) {
  const std::optional<Shape> sizes = SizesIn(line);
  if (!sizes && line.count != 1) return false;
  const Cells row = Measure(next);
  return row.families != 0 && row.width == (sizes ? sizes->cols : line.values[0]);
}

// A maze of unknown letters looks like titles, but its lines are alike or hold its ends.
bool HeadReader::IsTitle(const TextLine& line, const TextLine& next) const {
  if (line.lone_letter == 0 && HasAnyOf(WithoutPadding(line.text), " :")) return true;
  const bool is_as_wide =
      next.is_filled() && CountCharacters(line.text) == CountCharacters(next.text);
  if (line.lone_letter != 0) {
    return next.is_filled() && !is_as_wide &&
           next.text.find(Utf8Of(line.lone_letter)) == std::string_view::npos;
  }
  const auto is_shared = [&](char byte) {
    return absl::ascii_isalpha(byte) && !alphabet_.Of(byte).named &&
           next.text.find(byte) != std::string_view::npos;
  };
  if (is_as_wide && !HasAnyOf(next.text, " :") &&
      (next.kind == LineKind::kTitle || std::ranges::any_of(line.text, is_shared))) {
    return false;
  }
  const bool has_ends = HasAnyOf(line.text, "S") && HasAnyOf(line.text, "EG");
  return !has_ends || (next.is_filled() && !is_as_wide);
}

bool HeadReader::AreHeadNumbers(const TextLine& line, const TextLine& next, bool is_first_line) {
  const std::optional<Shape> sizes = SizesIn(line);
  if (sizes && HasAnyOf(line.text, "xX\xc3") &&
      !(alphabet_.is_custom() && alphabet_.Of('x').named)) {
    return true;
  }
  const Cells own = Measure(line);
  const bool could_be_row = own.families != 0;
  if (sizes && !could_be_row && !head_.sizes) return true;
  const Cells below = Measure(next);
  const bool is_as_wide = below.width == own.width && below.is_separated == own.is_separated;
  if (head_.sizes) {
    const bool is_among_rows = !next.is_cells() || (is_as_wide && below.families != 0);
    return own.width != head_.sizes->cols && !(could_be_row && is_among_rows);
  }
  const bool gives_width = GivesWidthOf(line, next);
  if (line.count > 1) {
    if (is_as_wide) {
      const bool starts_with_sizes = gives_width || (line.count > 2 && line.values[1] == own.width);
      return starts_with_sizes && !own.is_named && !HasAnyOf(next.text, "23456789");
    }
    if (gives_width) return true;
    if (own.is_named || line.values[0] == 0 || line.values[1] == 0) return false;
    return sizes || next.is_filled() || (next.kind == LineKind::kEmpty && !could_be_row);
  }
  if (is_as_wide) {
    if (next.kind == LineKind::kNumbers && below.families == 0) return !could_be_row;
    return (own.families & below.families) == 0 && !HasAnyOf(next.text, "0123456789");
  }
  if (next.is_cells()) return true;
  if (next.kind == LineKind::kNone) return !could_be_row;
  return !could_be_row || habits_.has_ids ||
         (is_first_line && (habits_.has_count || next.is_filled())) ||
         (!own.is_named && own.width < 3 && HasAnyOf(line.text, "23456789"));
}

HeadReader::Found HeadReader::ReadLine(Cursor& cursor) {
  const int64_t number = cursor.line();
  const bool is_first_line = cursor.offset() == habits_.first_offset;
  lines_.First(cursor);
  const auto [line, next] = lines_.TwoAt(cursor, 0);
  switch (line.kind) {
    case LineKind::kNone:
      Fail(head_.has_numbers() && head_.title.empty()
               ? "no rows follow this size line; if it is a row, name its symbols with --wall or "
                 "--open"
               : "no maze follows this text; if it is one, name its symbols with --wall and --open",
           0);
      return Found::kNoMaze;
    case LineKind::kEmpty:
      ++head_.empty_lines;
      head_.title.clear();
      break;
    case LineKind::kNumbers:
      if (head_.is_empty && IsClosing(line, next)) {
        PassLine(cursor);
        return Found::kNoMaze;
      }
      if (!AreHeadNumbers(line, next, is_first_line)) return Found::kRow;
      if (head_.sizes && head_.empty_lines > 0 && GivesWidthOf(line, next)) {
        Fail("no rows follow this size line", 0);
        return Found::kNoMaze;
      }
      TakeNumbers(line, number, is_first_line);
      break;
    case LineKind::kTitle:
      if (!IsTitle(line, next)) return Found::kRow;
      [[fallthrough]];
    case LineKind::kEnds:
      TakeTitle(line, number);
      break;
    default:
      // A title may be underlined.
      const std::string_view rule = WithoutPadding(line.text);
      if (head_.title.empty() || rule.size() < 3 || alphabet_.Of(rule[0]).families != 0 ||
          rule.find_first_not_of("=-") != std::string_view::npos) {
        return Found::kRow;
      }
      head_.title.clear();
  }
  head_.is_at_file_start |= is_first_line;
  if (line.is_filled()) head_.empty_lines = 0;
  head_.is_empty = false;
  PassLine(cursor);
  return Found::kHeadLine;
}

// The id is the first title after the last empty line.
void HeadReader::TakeTitle(const TextLine& line, int64_t number) {
  if (MayHaveStatements(line.text)) head_.statements.emplace_back(line.text);
  head_.has_ends |= line.kind == LineKind::kEnds;
  if (line.kind == LineKind::kEnds) return;
  if (head_.id.empty() || head_.empty_lines > 0 || head_.title_line == 0)
    head_.id = TitleText(line.text);
  head_.title = line.text;
  head_.title_line = number;
}

void HeadReader::TakeNumbers(const TextLine& line, int64_t number, bool is_first_line) {
  head_.title.clear();
  if (head_.sizes) return TakeLoose(line, number);
  if (line.count == 1) {
    head_.lone_numbers.push_back(line.values[0]);
    const Cells own = Measure(line);
    const bool is_like_row =
        own.families != 0 && (own.width > 2 || !HasAnyOf(line.text, "23456789"));
    head_.may_be_cut_row = is_like_row && line.values[0] > 1 && !habits_.has_ids &&
                           !(is_first_line && habits_.has_count);
    return;
  }
  head_.sizes = SizesIn(line).value_or(Shape{line.values[0], line.values[1]});
  if (line.count != settings_.header.size()) {
    return Fail(Cat("the size line has ", line.count, " numbers, not ", settings_.header.size(),
                    "; say what they mean with --header, such as --header rows,cols,break"),
                number);
  }
  const auto breaks = std::ranges::find(settings_.header, HeaderField::kBreak);
  if (breaks != settings_.header.end())
    head_.breaks = line.values[breaks - settings_.header.begin()];
}

void HeadReader::TakeLoose(const TextLine& line, int64_t number) {
  if (head_.loose_numbers.empty()) head_.loose_line = number;
  // Only the first few can mean anything.
  if (head_.loose_numbers.size() > TextLine::kMostNumbers) return;
  std::ranges::copy(line.numbers(), std::back_inserter(head_.loose_numbers));
}

void HeadReader::Fail(std::string cause, int64_t line) {
  head_.is_empty = false;
  if (!head_.fault.empty()) return;
  head_.fault = std::move(cause);
  head_.fault_line = line;
}

bool HeadReader::IsRow(Cursor& cursor, const RowsRead& rows) {
  if (head_.title_line == 0 && !head_.has_numbers() && !head_.has_ends) return true;
  const auto [line, next] = lines_.TwoAt(cursor, 0);
  const bool is_complete = rows.rows == head_.expected_rows();
  if (line.kind == LineKind::kTitle) {
    if (line.lone_letter != 0 && std::cmp_equal(CountCharacters(line.text), rows.cols)) return true;
    return !is_complete && (!IsTitle(line, next) || HoldsRow(line.text, rows));
  }
  if (!head_.has_numbers()) return true;
  if (is_complete && line.count > 1 && !rows.is_separated && !alphabet_.names_space()) return false;
  const Cells own = Measure(line);
  const bool is_as_wide = own.width == rows.cols && own.is_separated == rows.is_separated;
  if (is_complete) {
    return is_as_wide && (own.families & rows.families) != 0 && !IsClosing(line, next) &&
           !GivesWidthOf(line, next);
  }
  if (is_as_wide) return true;
  const bool could_be_row = own.families != 0 && (own.is_named || !HasAnyOf(line.text, "23456789"));
  return could_be_row && !IsClosing(line, next) && !(habits_.has_ids && line.count == 1) &&
         !(line.count > 1 && GivesWidthOf(line, next));
}

// Words and numbers that end the input are no maze's head, so they speak of the maze above them.
// They are left for the next read, which reports them.
void HeadReader::ReadLastRemarks(Cursor& cursor, size_t first) {
  constexpr int kMostLines = 4;
  std::vector<std::string> remarks;
  for (int lines = 0; lines < kMostLines; ++lines) {
    const TextLine line = lines_.At(cursor, first);
    if (line.kind == LineKind::kNone) {
      head_.is_empty &= remarks.empty();
      std::ranges::move(remarks, std::back_inserter(head_.statements));
      return;
    }
    if (line.is_cells() || (line.is_filled() && !MayHaveStatements(line.text))) return;
    remarks.emplace_back(line.text);
    first += line.size;
  }
}

void HeadReader::ReadFoot(Cursor& cursor, bool is_marked) {
  constexpr int kMostLines = 16;
  int lines = 0;
  const auto pass_empty_lines = [&](size_t at) {
    TextLine line;
    for (; (line = lines_.At(cursor, at)).kind == LineKind::kEmpty && lines < kMostLines; ++lines)
      at += line.size;
    return std::pair(at, line.kind);
  };
  const auto [first, first_kind] = pass_empty_lines(0);
  if (first_kind == LineKind::kTitle && first > 0) return ReadLastRemarks(cursor, first);
  if (first_kind != LineKind::kEnds && first_kind != LineKind::kNumbers) return;
  size_t end = first;
  const bool is_apart = first > 0;
  // A maze whose head has such lines has no more of them below.
  const bool takes_numbers =
      head_.loose_numbers.empty() && head_.empty_lines == 0 && !(is_apart && is_marked);
  int64_t count = 0;
  bool has_ends = false;
  bool could_be_maze = true;
  bool starts_as_row = true;
  bool is_sized = false;
  bool has_only_pairs = true;
  LineKind after = LineKind::kNone;
  for (; lines < 2 * kMostLines; ++lines, ++count) {
    const auto [line, next] = lines_.TwoAt(cursor, end);
    after = line.kind;
    if (line.kind == LineKind::kEnds && !head_.has_ends) {
      has_ends = true;
    } else if (line.kind != LineKind::kNumbers || !takes_numbers ||
               (count == 0 && IsClosing(line, next)) ||
               (!is_apart && (next.kind == LineKind::kRow || next.kind == LineKind::kSpaces ||
                              GivesWidthOf(line, next) ||
                              (line.count == 1 &&
                               (habits_.has_ids || (Measure(next).is_named && !SizesIn(next))))))) {
      break;
    }
    if (count == 0) is_sized = GivesWidthOf(line, next);
    has_only_pairs &= line.count == 2;
    (count == 0 ? starts_as_row : could_be_maze) &= Measure(line).families != 0;
    end += line.size;
  }
  if (count == 0) return;
  // A size line with its rows is a maze too, but two pairs are rather a start and a goal.
  could_be_maze &= starts_as_row || (is_sized && !(has_only_pairs && count == 2));
  const bool rows_follow =
      after == LineKind::kRow || after == LineKind::kNumbers || after == LineKind::kSpaces;
  if (is_apart && (after > LineKind::kEmpty || could_be_maze)) return;
  if (is_apart && !has_ends && count == 1 && pass_empty_lines(end).second != LineKind::kNone)
    return;
  if (has_ends && rows_follow) {
    return Fail(
        "the ends under its rows may be those of the next maze; part the mazes by an empty line",
        0);
  }
  head_.is_empty = false;
  for (size_t at = 0; at < end;) {
    const TextLine line = lines_.At(cursor, 0);
    if (line.kind == LineKind::kEnds) TakeTitle(line, cursor.line());
    if (line.kind == LineKind::kNumbers) TakeLoose(line, cursor.line());
    at += line.size;
    PassLine(cursor);
  }
}

}  // namespace bitmaze
