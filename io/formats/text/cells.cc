#include "io/formats/text/cells.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/formats/text/line.h"
#include "io/read/bytes/encoding.h"
#include "io/read/cursor.h"

namespace bitmaze {
namespace {

std::string_view TrimSpaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// The usual case: one byte, one separator, and so on. It has no branch, so that it is vectorised.
bool TakeEveryOtherByte(std::string_view line, char separator, char* __restrict cells) {
  const auto is_no_cell = [separator](char byte) {
    return static_cast<uint8_t>(static_cast<uint8_t>(byte == separator) |
                                static_cast<uint8_t>(static_cast<int8_t>(byte) <= ' '));
  };
  const size_t last = line.size() / 2;
  const char* const bytes = line.data();
  uint8_t uneven = is_no_cell(cells[last] = line.back());
  for (size_t at = 0; at < last; ++at) {
    cells[at] = bytes[2 * at];
    uneven |= static_cast<uint8_t>(bytes[2 * at + 1] ^ separator) | is_no_cell(bytes[2 * at]);
  }
  return uneven == 0;
}

}  // namespace

SpaceRule::SpaceRule(const Alphabet& alphabet) : alphabet_(alphabet) {
  if (alphabet.names_space() || alphabet.Of(' ').families == 0) are_cells_ = alphabet.names_space();
}

void SpaceRule::Add(std::string_view row) {
  if (is_settled()) return;
  const Symbol::Role space = alphabet_.Of(' ').role;
  row = WithoutPadding(row);
  const std::string_view start = row.substr(0, 6);  // Enough for False, inf or -1.
  bool has_rival = CellNumber(start.substr(0, start.find_first_of(" \t,;\""))).has_value();
  bool has_inner_space = false;
  bool has_neighbours = false;  // Two symbols that no space parts.
  bool has_floor = false;
  for (bool after_symbol = false; !row.empty() && !has_rival;) {
    const auto [code, size] = FirstCharacter(row);
    row.remove_prefix(size);
    has_inner_space |= code == ' ' || code == kNoBreakSpace;
    const bool is_symbol =
        code > ' ' && code != kNoBreakSpace && code != ',' && code != ';' && code != '"';
    has_neighbours |= is_symbol && after_symbol;
    after_symbol = is_symbol;
    const Symbol& symbol = alphabet_.Of(code);
    if (!is_symbol || symbol.families == 0) continue;
    const uint32_t spare = symbol.spare ? 1U << (code - 'A') : 0;
    const bool may_be_end = (spare & ~std::exchange(spares_, spares_ | spare)) != 0;
    has_rival = absl::ascii_isdigit(std::min<char32_t>(code, 0x7f)) ||
                (symbol.role == space && !may_be_end);
    has_floor |= symbol.role == Symbol::Role::kOpen && !may_be_end;
  }
  if (!has_rival && has_inner_space && has_neighbours) {
    are_cells_ = true;
  } else if (has_rival || (has_inner_space && has_floor)) {
    are_cells_ = false;
  }
}

bool CellSplitter::Split(std::string_view line, const RowStyle& style) {
  size_ = 0;
  indent_ = fields_ = 0;
  bad_field_.reset();
  line = Tidy(line);
  const char separator = SeparatorOf(line);
  if (style.has_row_numbers) {
    line = TrimSpaces(line);
    line.remove_prefix(line.find(separator != 0 ? separator : ' ') + 1);
  }
  if (separator != 0) {
    if (!SplitEvenly(line, separator)) SplitFields(line, separator, style);
  } else if (style.spaces_are_cells || !SplitEvenly(line, ' ')) {
    SplitLoneField(line, style);
  }
  return !bad_field_;
}

bool CellSplitter::SplitAlone(std::string_view line) {
  SpaceRule rule(alphabet_);
  rule.Add(line);
  return Split(line, {.spaces_are_cells = rule.spaces_are_cells()});
}

int64_t CellSplitter::width() const {
  return is_separated() ? fields_ : static_cast<int64_t>(CountCharacters(cells()));
}

std::string CellSplitter::Fault(int64_t row) const {
  const std::string field = bad_field_.value_or("");
  if (field.empty()) return EmptyCellCause(row, bad_column_);
  return Cat("the cell '", field, "' at row ", row, ", column ", bad_column_,
             CellNumber(field) ? " is not a usual value; name the values with --wall and --open"
                               : " is not one symbol; if the space or separator beside it is a "
                                 "cell, name it with --open or --wall");
}

char CellSplitter::SeparatorOf(std::string_view line) const {
  // A tab that only indents or trails does not outrank the others.
  const std::string_view inner = FromAbsl(absl::StripAsciiWhitespace(ToAbsl(line)));
  for (const char separator : {'\t', ';', ','}) {
    if (!IsSymbol(separator) && inner.find(separator) != std::string_view::npos) return separator;
  }
  return !IsSymbol('\t') && line.find('\t') != std::string_view::npos ? '\t' : 0;
}

// Pasted text has no-break spaces.
std::string_view CellSplitter::Tidy(std::string_view line) {
  constexpr absl::string_view kBytes = "\xc2\xa0";
  if (!absl::StrContains(ToAbsl(line), kBytes) || IsSymbol(kNoBreakSpace)) return line;
  tidy_ = absl::StrReplaceAll(ToAbsl(line), {{kBytes, " "}});
  return tidy_;
}

std::string_view CellSplitter::Unquoted(std::string_view field) const {
  const std::string_view trimmed = TrimSpaces(field);
  const bool is_quoted = trimmed.size() >= 2 && trimmed.front() == '"' && trimmed.back() == '"';
  return is_quoted && !IsSymbol('"') ? trimmed.substr(1, trimmed.size() - 2) : field;
}

bool CellSplitter::SplitEvenly(std::string_view line, char separator) {
  if (line.size() < 3 || line.size() % 2 == 0) return false;
  if (cells_.size() < line.size() + Cursor::kPadding) cells_.resize(line.size() + Cursor::kPadding);
  if (!TakeEveryOtherByte(line, separator, cells_.data())) return false;
  size_ = line.size() / 2 + 1;
  fields_ = static_cast<int64_t>(size_);
  return true;
}

std::string_view CellSplitter::SplitEvenRows(std::string_view text, std::string_view line,
                                             const RowStyle& style) {
  constexpr size_t kMostCells = 16 << 10;
  const size_t width = WithoutLineEnd(line).size();
  const size_t cols = width / 2 + 1;
  if (width < 3 || !line.ends_with('\n')) return {};
  const char separator = line[1];
  if (separator == ' ' ? style.spaces_are_cells : separator != SeparatorOf(line.substr(0, width)))
    return {};
  if (cells_.size() < kMostCells + cols + Cursor::kPadding)
    cells_.resize(kMostCells + cols + Cursor::kPadding);
  for (size_ = 0; size_ < kMostCells && text.size() >= line.size(); size_ += cols) {
    if (text[width] != line[width] || text[line.size() - 1] != '\n' ||
        !TakeEveryOtherByte(text.substr(0, width), separator, cells_.data() + size_)) {
      break;
    }
    text.remove_prefix(line.size());
  }
  return cells();
}

// Empty fields around a row are a sheet's padding, unless space is named: then each is a space.
void CellSplitter::SplitFields(std::string_view line, char separator, const RowStyle& style) {
  if (separator != '\t') {
    while (line.starts_with('\t')) line.remove_prefix(1);
    while (line.ends_with('\t')) line.remove_suffix(1);
  }
  const auto fields = absl::StrSplit(ToAbsl(line), separator);
  const auto is_filled = [&](std::string_view field) {
    return !(style.spaces_are_cells ? field : TrimSpaces(field)).empty();
  };
  int64_t count = 0;
  int64_t last = -1;
  std::string_view first;
  for (const absl::string_view piece : fields) {
    if (const std::string_view field = Unquoted(FromAbsl(piece)); is_filled(field)) {
      if (last < 0) std::tie(first, indent_) = std::pair(field, count);
      last = count;
    }
    ++count;
  }
  if (alphabet_.names_space() &&
      (last != indent_ || CountCharacters(first) == 1 || CellNumber(first))) {
    indent_ = 0;
    last = count - 1;
  } else if (last == indent_) {
    return SplitLoneField(first, style);
  }
  count = 0;
  for (const absl::string_view piece : fields) {
    if (count++ < indent_ || count > last + 1) continue;
    const std::string_view field = Unquoted(FromAbsl(piece));
    if (const std::string_view word = TrimSpaces(field); !word.empty()) {
      AddWords(word);
    } else {
      AddField(is_filled(field) || alphabet_.names_space() ? " " : "");
    }
  }
}

// A whole row in one field, or a line with no separator but spaces.
void CellSplitter::SplitLoneField(std::string_view field, const RowStyle& style) {
  field = Unquoted(field);
  const std::string_view word = TrimSpaces(field);
  if (!style.spaces_are_cells && word.find(' ') != std::string_view::npos) return AddWords(word);
  fields_ = 1;
  if (style.spaces_are_cells) return Append(field);
  indent_ += word.data() - field.data();
  // One column may hold 1.0 or True, but 101 and 1E0 are three cells.
  const bool is_spelled_out = word.size() > 1 && word.size() < 32 && HasAnyOf(word, ".,-+rRaAnN") &&
                              FamiliesOf(word, alphabet_, true) == 0;
  if (!is_spelled_out || !AddNumber(word)) Append(word);
}

void CellSplitter::AddWords(std::string_view text) {
  if (text.size() == 1) return AddField(text);
  for (const absl::string_view word : absl::StrSplit(ToAbsl(text), ' ', absl::SkipEmpty())) {
    AddField(FromAbsl(word));
  }
}

void CellSplitter::AddField(std::string_view field) {
  constexpr size_t kMostQuoted = 32;
  // Where 1 is named, 111 is more likely three cells beside a space than a number.
  const bool is_run = alphabet_.is_lone() && IsSymbol('1') && field.starts_with("11") &&
                      field.find_first_not_of('1') == std::string_view::npos;
  if (!field.empty() && FirstCharacter(field).size == field.size()) {
    Append(field);
  } else if ((is_run || !AddNumber(field)) && !bad_field_) {
    size_t size = 0;
    while (size < std::min(field.size(), kMostQuoted))
      size += FirstCharacter(field.substr(size)).size;
    bad_field_ = field.substr(0, size);
    bad_column_ = fields_;
  }
  ++fields_;
}

// Beside semicolons or tabs, the decimal mark may be a comma.
bool CellSplitter::AddNumber(std::string_view field) {
  std::optional<double> number = CellNumber(field);
  if (!number) number = CellNumber(absl::StrReplaceAll(ToAbsl(field), {{",", "."}}));
  std::string character;
  if (!number || !alphabet_.AppendNumber(*number, character)) return false;
  Append(character);
  return true;
}

void CellSplitter::Append(std::string_view text) {
  const size_t needed = size_ + text.size() + Cursor::kPadding;
  if (cells_.size() < needed) cells_.resize(std::max(needed, 2 * size_));
  size_ += text.copy(cells_.data() + size_, text.size());
}

uint8_t FamiliesOf(std::string_view cells, const Alphabet& alphabet, bool only_named) {
  uint8_t families = Alphabet::kAnyFamily;
  while (!cells.empty() && families != 0) {
    const auto [code, size] = FirstCharacter(cells);
    const Symbol& symbol = alphabet.Of(code);
    families &= symbol.named || !only_named ? symbol.families : 0;
    cells.remove_prefix(size);
  }
  return families;
}

std::string EmptyCellCause(int64_t row, int64_t col) {
  return Cat("the cell at row ", row, ", column ", col,
             " is empty; if empty cells are open, say --open ' '");
}

}  // namespace bitmaze
