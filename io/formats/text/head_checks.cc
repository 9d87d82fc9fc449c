// The part of HeadReader that checks what a head says against the rows, and gives it to the record.
#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "io/formats/text/head.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {

std::string TitlePattern(std::string_view title) {
  std::string pattern = TitleText(title);
  std::erase_if(pattern, absl::ascii_isdigit);
  return pattern;
}

// Whether a title is a row with a remark, or one with stray letters.
bool HeadReader::HoldsRow(std::string_view title, const RowsRead& rows) {
  const auto fits = [&](char32_t code) {
    const Symbol& symbol = alphabet_.Of(code);
    const bool is_capital = code < 'a' || code > 'z' || symbol.role <= Symbol::Role::kWall;
    const bool is_digit = alphabet_.names_number() && (code == '0' || code == '1');
    return (symbol.named || is_digit || code == '.') && (symbol.families & rows.families) != 0 &&
           is_capital;
  };
  if (!rows.is_separated && 2 * std::ssize(title) <= rows.cols) return false;
  const std::string text = TitleText(title);
  if (rows.is_separated) splitter_.Split(text, {});
  int64_t symbols = 0;
  int64_t run = 0;
  bool has_row = false;
  for (std::string_view rest = rows.is_separated ? splitter_.cells() : text; !rest.empty();) {
    const auto [code, size] = FirstCharacter(rest);
    rest.remove_prefix(size);
    symbols += fits(code) && code != ' ' ? 1 : 0;
    run = fits(code) ? run + 1 : 0;
    has_row |= run == rows.cols && symbols > 0 && (rest.empty() || !absl::ascii_isdigit(rest[0]));
  }
  const int64_t cells =
      rows.is_separated ? splitter_.width() : static_cast<int64_t>(CountCharacters(text));
  // No word has one letter three times running, or several dots and hashes.
  const auto is_triple = [&](const char& letter) {
    return absl::ascii_isalpha(letter) &&
           std::string_view(&letter).starts_with(std::string(3, letter));
  };
  const auto signs = std::ranges::count_if(text, [&](char c) { return c == '.' || c == '#'; });
  const bool is_no_word =
      !HasAnyOf(text, " :") && (signs > 1 || std::ranges::any_of(text, is_triple));
  const bool is_damaged_row =
      std::abs(cells - rows.cols) <= 1 && ((2 * symbols > rows.cols && symbols > 1) || is_no_word);
  return ((has_row && rows.cols > 2) || is_damaged_row) &&
         std::ranges::count(habits_.title_patterns, TitlePattern(title)) == 0;
}

void HeadReader::Apply(const RowsRead& rows, RecordBuilder& builder) {
  if (!head_.id.empty()) builder.SetId(head_.id);
  if (!head_.fault.empty()) return builder.Fail(head_.fault, head_.fault_line);
  if (!head_.title.empty()) {
    const auto side = static_cast<int64_t>(std::sqrt(static_cast<double>(rows.cols)));
    if (side > 1 && side * side == rows.cols && builder.start_count() != 1 &&
        settings_.format.empty() && IsMazeKey(TitleText(head_.title))) {
      builder.Fail(Cat("this may be a table with a maze on each line; say --field ",
                       TitleText(head_.title), " if so, or --format text if it is one maze"),
                   head_.title_line);
    } else if (HoldsRow(head_.title, rows)) {
      const bool has_bad_cell =
          rows.is_separated && !splitter_.Split(head_.title, {}) && splitter_.width() == rows.cols;
      builder.Fail(has_bad_cell ? splitter_.Fault(0)
                                : "this line is as much a row as a title; take the other "
                                  "characters out of the row, or "
                                  "put an empty line under the title",
                   head_.title_line);
    }
  }
  if (head_.sizes) {
    // Sizes that hold need no more of the builder.
    if (head_.sizes->rows != rows.rows || head_.sizes->cols != rows.cols ||
        (rows.families & alphabet_.Of(' ').families) != 0) {
      builder.StateRows(head_.sizes->rows);
      builder.StateCols(head_.sizes->cols);
    }
    builder.SetBreaks(static_cast<int32_t>(std::min<int64_t>(head_.breaks, INT32_MAX)));
  } else if (!head_.lone_numbers.empty()) {
    ApplyLoneNumbers(rows, builder);
  }
  if (!head_.loose_numbers.empty()) ApplyLooseNumbers(builder);
  for (const std::string& line : head_.statements) {
    ApplyStatements(line, {rows.rows, rows.cols}, builder);
  }
}

// The last one is a side if it is the height or the width, and otherwise an id.
void HeadReader::ApplyLoneNumbers(const RowsRead& rows, RecordBuilder& builder) const {
  const std::vector<int64_t>& numbers = head_.lone_numbers;
  const int64_t last = numbers.back();
  if (head_.id.empty()) builder.SetId(Cat(last));
  const bool is_count = head_.is_at_file_start && habits_.has_count && numbers.size() == 1;
  const bool has_height =
      last == rows.rows || (numbers.size() > 1 && numbers.end()[-2] == rows.rows);
  if (has_height || is_count || habits_.has_ids || last == 1) return;
  if (last == rows.cols) {
    builder.Fail(Cat("the maze has ", rows.rows, " rows of ", rows.cols, ", but the ", last,
                     " above them states a square"));
  } else if (head_.may_be_cut_row) {
    builder.Fail(Cat("the line ", last, " is neither the maze's side nor as wide as its rows"));
  }
}

void HeadReader::ApplyLooseNumbers(RecordBuilder& builder) const {
  const std::vector<int64_t>& numbers = head_.loose_numbers;
  if (numbers.size() == 4 && settings_.cells) {
    builder.StateStart(WrittenCell(settings_, numbers[0], numbers[1]), "the first pair");
    builder.StateGoal(WrittenCell(settings_, numbers[2], numbers[3]), "the second pair");
  } else if (numbers.size() == 1) {
    if (settings_.breaks) return;
    builder.Fail(Cat("the number ", numbers[0],
                     " stands beside the rows; take it out or, if that many walls may "
                     "be broken, say --break ",
                     numbers[0]),
                 head_.loose_line);
  } else if (!settings_.is_map && !(settings_.to && (settings_.from || !settings_.needs_start)) &&
             !(settings_.ends && settings_.preset.empty())) {
    builder.Fail(Cat("the numbers beside the rows may be the maze's ends; give --from and --to",
                     numbers.size() == 4
                         ? ", or say how they are written, such as --cells rc0 or --cells rc1"
                         : ""),
                 head_.loose_line);
  }
}

bool ApplyStatements(std::string_view line, Shape size, RecordBuilder& builder) {
  using Kind = Statement::Kind;
  const Settings& settings = builder.settings();
  bool has_ends = false;
  for (const auto& [kind, name, first, second] : StatementsIn(line)) {
    if (kind == Kind::kStart) builder.StateStart(WrittenCell(settings, first, second), name);
    if (kind == Kind::kGoal) builder.StateGoal(WrittenCell(settings, first, second), name);
    if (kind == Kind::kLever) builder.StateLever(WrittenCell(settings, first, second), name);
    if (kind == Kind::kRows) builder.StateRows(first);
    if (kind == Kind::kCols) builder.StateCols(first);
    if (kind == Kind::kSize) {
      // People write either side first.
      const bool is_turned = (first > second) != (size.rows > size.cols);
      builder.StateRows(is_turned ? second : first);
      builder.StateCols(is_turned ? first : second);
    }
    if (kind == Kind::kBreak && first != 0 && !settings.breaks) {
      builder.Fail(Cat("\"", name, "\" may be how many walls the route can break; give that with ",
                       "--break, or say --break 0"));
    }
    const bool may_be_cell = kind == Kind::kPair &&
                             std::max(first, second) <= std::max(size.rows, size.cols) &&
                             (first != size.rows || second != size.cols);
    if (kind == Kind::kVague || may_be_cell) {
      builder.RuleOutCorners(Cat("what follows \"", name, "\" may be an end of the maze"));
    }
    has_ends |= kind <= Kind::kGoal || kind == Kind::kVague || may_be_cell;
  }
  return has_ends;
}

}  // namespace bitmaze
