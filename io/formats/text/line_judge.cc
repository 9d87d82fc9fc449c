#include "io/formats/text/line_judge.h"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

constexpr size_t kMostTitleLines = 12;
constexpr std::string_view kPaddingBytes = " \t,;";

bool IsLetterCode(char32_t code) {
  const bool is_sign = (code >= 0x2000 && code < 0x3040) || code >= 0x1f000;
  return code < 0x80 ? absl::ascii_isalpha(static_cast<char>(code)) : code >= 0xc0 && !is_sign;
}

std::string_view WithoutPadding(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(kPaddingBytes), line.size()));
  return line.substr(0, line.find_last_not_of(kPaddingBytes) + 1);
}

}  // namespace

bool LineJudge::IsForeign(char32_t code) const {
  constexpr std::u32string_view kUsual = U"01OXox.#█";
  const Symbol& symbol = alphabet_.Of(code);
  if (symbol.named || code == ' ') return false;
  return symbol.families == 0 || kUsual.find(code) == std::u32string_view::npos;
}

LineJudge::Measures LineJudge::Measure(std::string_view line) {
  Measures measures;
  const bool is_sound = splitter_.Split(line, {});
  measures.characters = static_cast<int64_t>(CountCharacters(line));
  measures.has_fields = splitter_.fields() > 1;
  measures.cells = static_cast<int64_t>(measures.has_fields ? splitter_.fields()
                                                            : CountCharacters(splitter_.cells()));
  measures.bad_cells = static_cast<int64_t>(splitter_.bad_fields());
  for (std::string_view rest = is_sound ? splitter_.cells() : line; !rest.empty();) {
    const Character next = FirstCharacter(rest);
    rest.remove_prefix(next.size);
    if (next.code < 0x80 &&
        kPaddingBytes.find(static_cast<char>(next.code)) != std::string_view::npos)
      continue;
    const Symbol& symbol = alphabet_.Of(next.code);
    if (IsForeign(next.code)) {
      ++measures.foreign;
    } else {
      measures.families &= symbol.families;
      measures.is_separated |=
          symbol.role == Symbol::Role::kOpen || next.code == '0' || next.code == '1';
    }
  }
  measures.is_separated |= line.find_first_of(kPaddingBytes.substr(1)) != std::string_view::npos;
  measures.is_separated &= is_sound && measures.has_fields;
  return measures;
}

bool LineJudge::IsProse(std::string_view line) const {
  int64_t visible = 0;
  int64_t maze_like = 0;
  int64_t run = 0;
  bool run_is_foreign = false;
  bool has_word = false;
  while (!line.empty()) {
    const auto [code, size] = FirstCharacter(line);
    line.remove_prefix(size);
    const bool is_letter = IsLetterCode(code);
    const Symbol& symbol = alphabet_.Of(code);
    run = is_letter ? run + (code < 0x3040 ? 1 : 2) : 0;
    run_is_foreign = is_letter && (run_is_foreign || IsForeign(code));
    has_word |= run >= 3 && run_is_foreign;
    if (!is_letter) continue;
    ++visible;
    maze_like += !IsForeign(code) && symbol.role <= Symbol::Role::kWall ? 1 : 0;
  }
  return has_word && 2 * maze_like <= visible;
}

bool LineJudge::IsTitleOf(std::string_view line, const Measures& row,
                          std::span<const std::string_view> below) {
  const Measures title = Measure(line);
  const bool is_prose = IsProse(line);
  const bool has_as_many_cells = title.cells == row.cells && 2 * title.bad_cells <= title.cells;
  if (row.is_separated) {
    const bool is_mostly_cells =
        title.cells - title.bad_cells >= std::max<int64_t>(row.cells - 1, 2) && title.has_fields;
    if (is_mostly_cells || (has_as_many_cells && (title.has_fields || !is_prose))) return false;
  } else if (title.characters == row.characters ||
             (has_as_many_cells && !row.has_fields && title.bad_cells == 0)) {
    return false;
  }
  // A row with a remark after it.
  const std::string_view trimmed = WithoutPadding(line);
  const Measures word = Measure(trimmed.substr(0, trimmed.find_first_of(kPaddingBytes)));
  if (word.cells == row.cells && row.cells > 1 && word.foreign == 0 &&
      (word.families & row.families) != 0)
    return false;
  if (is_prose) return true;
  const bool is_damaged_row =
      title.foreign == 1 && title.cells > 2 && (title.families & row.families) != 0 &&
      (std::abs(title.cells - row.cells) == 1 || title.characters == row.characters);
  if (is_damaged_row) return false;
  // Where every symbol is allowed, a title has one that the rows lack.
  for (std::string_view rest = line; !rest.empty();) {
    const auto [code, size] = FirstCharacter(rest);
    const auto has_it = [&, size = size](std::string_view other) {
      return other.find(rest.substr(0, size)) != std::string_view::npos;
    };
    if (IsForeign(code) &&
        (alphabet_.Of(code).families == 0 || std::ranges::none_of(below, has_it)))
      return true;
    rest.remove_prefix(size);
  }
  return false;
}

size_t LineJudge::CountTitles(const LinesAhead& ahead) {
  const std::span<const std::string_view> lines = ahead.lines;
  size_t first = 0;
  for (; first < std::min(lines.size(), kMostTitleLines); ++first) {
    if (SizeLineAt(ahead, first) || ColumnNumbers(lines.subspan(first))) return first;
    // A judge's count of test cases.
    const bool is_count = first + 1 < lines.size() &&
                          SizeLine::Parse(lines[first], {}).value_or(SizeLine()).numbers == 1 &&
                          HasForeignSymbol(lines[first + 1]) && SizeLineAt(ahead, first + 1);
    if (!is_count && !HasForeignSymbol(lines[first])) break;
  }
  if (first == 0 || lines.size() < 2) return 0;
  if (first == std::min(lines.size(), kMostTitleLines)) {
    first = 1;
    const bool rows_follow =
        !IsProse(lines[1]) ||
        (lines.size() > 2 && CountCharacters(lines[1]) == CountCharacters(lines[2]));
    if (!rows_follow || !IsProse(lines[0])) return 0;
  }
  const Measures row = Measure(lines[first]);
  size_t titles = 0;
  while (titles < first && IsTitleOf(lines[titles], row, lines.subspan(titles + 1))) ++titles;
  return titles;
}

bool LineJudge::IsHeading(const LinesAhead& ahead) {
  const std::vector<std::string_view>& lines = ahead.lines;
  if (!ahead.is_complete || lines.empty() || lines.size() > kMostTitleLines) return false;
  const auto is_prose = [&](std::string_view line) {
    const bool has_both_ends = line.find('S') != std::string_view::npos &&
                               line.find(' ') == std::string_view::npos &&
                               line.find_first_of("EG") != std::string_view::npos;
    return IsProse(line) && !has_both_ends;
  };
  if (std::ranges::none_of(lines, is_prose)) return false;
  const auto is_as_wide = [&](std::string_view line) {
    return CountCharacters(line) == CountCharacters(lines[0]);
  };
  const auto is_rule = [&](std::string_view line) {
    return !alphabet_.is_custom() && line.find_first_not_of("=-") == std::string_view::npos;
  };
  return std::ranges::all_of(
             lines, [&](std::string_view line) { return is_prose(line) || is_rule(line); }) &&
         (lines.size() == 1 || is_rule(lines.back()) || !std::ranges::all_of(lines, is_as_wide));
}

std::optional<SizeLine> LineJudge::SizeLineAt(const LinesAhead& ahead, size_t at) {
  const std::vector<std::string_view>& lines = ahead.lines;
  if (at >= lines.size()) return std::nullopt;
  const std::optional<SizeLine> sizes = SizeLine::Parse(lines[at], settings_.header);
  if (!sizes || sizes->numbers < std::min<size_t>(settings_.header.size(), 2)) return std::nullopt;
  if (ColumnNumbers(std::span(lines).subspan(at))) return std::nullopt;
  const Measures own = Measure(lines[at]);
  const bool could_be_row =
      own.bad_cells == 0 && own.families != 0 && (own.foreign == 0 || alphabet_.is_custom());
  // Even where every symbol is allowed, digits that the rows lack are sizes.
  if (own.foreign > 0 && sizes->numbers == settings_.header.size() && at + 1 < lines.size() &&
      lines[at + 1].find_first_of("23456789") == std::string_view::npos && sizes->rows != 0 &&
      sizes->cols != 0) {
    return sizes;
  }
  if (at + 1 == lines.size() || (could_be_row && IsOnlySpaces(lines[at + 1])))
    return could_be_row ? std::nullopt : sizes;

  const Measures next = Measure(lines[at + 1]);
  const bool cols_agree = !sizes->cols || next.HasWidth(*sizes->cols);
  const bool is_as_wide = next.cells == own.cells && next.has_fields == own.has_fields;
  if (!is_as_wide || own.bad_cells > 0) return cols_agree || !could_be_row ? sizes : std::nullopt;
  if (!cols_agree || !sizes->rows || *sizes->rows == 0 || *sizes->rows >= std::ssize(lines))
    return std::nullopt;
  const size_t after = at + 1 + static_cast<size_t>(*sizes->rows);
  const bool rows_agree = after < lines.size()
                              ? HasForeignSymbol(lines[after]) || IsOnlySpaces(lines[after])
                              : after == lines.size() && ahead.is_complete;
  return rows_agree ? sizes : std::nullopt;
}

std::optional<bool> LineJudge::ColumnNumbers(std::span<const std::string_view> lines) {
  if (lines.size() < 2 || alphabet_.Of('2').named) return std::nullopt;
  constexpr absl::string_view kBetween = " \t,;\"";
  const auto fields_of = [&](std::string_view line) {
    return absl::StrSplit(ToAbsl(line), absl::ByAnyChar(kBetween), absl::SkipEmpty());
  };
  size_t count = 0;
  for (const absl::string_view field : fields_of(lines[0])) {
    if (field != Cat(count++)) return std::nullopt;
  }
  const std::vector<absl::string_view> row = fields_of(lines[1]);
  if (count > 2 && row.size() == count) return false;
  const bool has_corner = lines[0].find('0') > lines[1].find('0');
  if (count > 0 && row.size() == count + 1 && row[0] == "0" && has_corner) return true;
  return std::nullopt;
}

std::string TitleText(std::string_view line) {
  if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
  line = WithoutPadding(line);
  if (line.size() < 2 || line.front() != '"' || line.back() != '"') return std::string(line);
  return absl::StrReplaceAll(ToAbsl(line.substr(1, line.size() - 2)), {{"\"\"", "\""}});
}

}  // namespace bitmaze
