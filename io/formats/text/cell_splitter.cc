#include "io/formats/text/cell_splitter.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/formats/text/lines.h"
#include "io/read/bytes/encoding.h"
#include "io/read/cursor.h"

namespace bitmaze {
namespace {

constexpr auto kNowhere = std::string_view::npos;

std::string_view TrimSpaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// The digit that 1.0, 1,0, 1.000e+00 or True stands for.
std::optional<char> DigitWrittenOut(std::string_view field) {
  if (absl::EqualsIgnoreCase(ToAbsl(field), "true")) return '1';
  if (absl::EqualsIgnoreCase(ToAbsl(field), "false")) return '0';
  if (field.size() == 5 && absl::ascii_isdigit(field[0]) &&
      absl::EndsWithIgnoreCase(ToAbsl(field), "e+00"))
    return field[0];
  if (field.size() < 2 || !absl::ascii_isdigit(field[0]) || (field[1] != '.' && field[1] != ',')) {
    return std::nullopt;
  }
  const std::string_view exponent =
      field.substr(std::min(field.find_first_not_of('0', 2), field.size()));
  const bool is_whole = exponent.empty() || absl::EqualsIgnoreCase(ToAbsl(exponent), "e+00");
  return is_whole ? std::optional(field[0]) : std::nullopt;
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

bool CellSplitter::Split(std::string_view line, const RowStyle& style) {
  size_ = indent_ = fields_ = bad_fields_ = 0;
  line = Tidy(line);
  if (cells_.size() < line.size() + 1 + Cursor::kPadding)
    cells_.resize(line.size() + 1 + Cursor::kPadding);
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
  return bad_fields_ == 0;
}

std::string CellSplitter::Fault(int64_t row) const {
  const std::string place = Cat("at row ", row, ", column ", bad_column_);
  if (bad_field_.empty()) {
    return Cat("the cell ", place, " is empty; if empty cells are open, say --open ' '");
  }
  return Cat("the cell '", bad_field_, "' ", place,
             " is not one symbol; if the space or separator beside it is a cell, name it with "
             "--open or --wall");
}

char CellSplitter::SeparatorOf(std::string_view line) const {
  // A tab that only indents or trails does not outrank the others.
  const std::string_view inner = FromAbsl(absl::StripAsciiWhitespace(ToAbsl(line)));
  for (const char separator : {'\t', ';', ','}) {
    if (!IsSymbol(separator) && inner.find(separator) != kNowhere) return separator;
  }
  return !IsSymbol('\t') && line.find('\t') != kNowhere ? '\t' : 0;
}

// Pasted text has no-break spaces, and joined files have byte-order marks inside.
std::string_view CellSplitter::Tidy(std::string_view line) {
  constexpr absl::string_view kNoBreakSpace = "\xc2\xa0";
  if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
  if (!absl::StrContains(ToAbsl(line), kNoBreakSpace) || IsSymbol(0xa0)) return line;
  tidy_ = absl::StrReplaceAll(ToAbsl(line), {{kNoBreakSpace, " "}});
  return tidy_;
}

std::string_view CellSplitter::Unquoted(std::string_view field) const {
  const std::string_view trimmed = TrimSpaces(field);
  const bool is_quoted = trimmed.size() >= 2 && trimmed.front() == '"' && trimmed.back() == '"';
  return is_quoted && !IsSymbol('"') ? trimmed.substr(1, trimmed.size() - 2) : field;
}

bool CellSplitter::SplitEvenly(std::string_view line, char separator) {
  if (line.size() < 3 || line.size() % 2 == 0 ||
      !TakeEveryOtherByte(line, separator, cells_.data()))
    return false;
  size_ = fields_ = line.size() / 2 + 1;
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

void CellSplitter::SplitFields(std::string_view line, char separator, const RowStyle& style) {
  const auto is_blank = [&](std::string_view field) {
    return !style.blanks_are_cells && (style.spaces_are_cells ? field : TrimSpaces(field)).empty();
  };
  if (separator != '\t') {
    while (line.starts_with('\t')) line.remove_prefix(1);
    while (line.ends_with('\t')) line.remove_suffix(1);
  }
  std::optional<std::string_view> first;
  size_t blanks = 0;
  const auto add = [&](std::string_view field) {
    const std::string_view word = TrimSpaces(field);
    if (word.empty() && style.spaces_are_cells) return AddField(" ");
    AddWords(word);
  };
  for (const absl::string_view piece : absl::StrSplit(ToAbsl(line), separator)) {
    const std::string_view field = Unquoted(FromAbsl(piece));
    if (is_blank(field)) {
      ++(first ? blanks : indent_);
    } else if (!first) {
      first = field;
    } else {
      if (fields_ == 0) add(*first);
      for (; blanks > 0; --blanks) AddField("");
      add(field);
    }
  }
  if (first && fields_ == 0) SplitLoneField(*first, style);
}

// A whole row in one field, or a line with no separator but spaces.
void CellSplitter::SplitLoneField(std::string_view field, const RowStyle& style) {
  field = Unquoted(field);
  const std::string_view word = TrimSpaces(field);
  if (!style.spaces_are_cells && word.find(' ') != kNowhere) return AddWords(word);
  fields_ = 1;
  if (style.spaces_are_cells) return Append(field);
  indent_ += static_cast<size_t>(word.data() - field.data());
  const std::optional<char> digit =
      alphabet_.is_custom() && IsSymbol('.') ? std::nullopt : DigitWrittenOut(word);
  Append(digit ? std::string_view(&*digit, 1) : word);
}

void CellSplitter::AddWords(std::string_view text) {
  if (text.size() == 1) return AddField(text);
  for (const absl::string_view word : absl::StrSplit(ToAbsl(text), ' ', absl::SkipEmpty())) {
    AddField(FromAbsl(word));
  }
}

void CellSplitter::AddField(std::string_view field) {
  if (!field.empty() && FirstCharacter(field).size == field.size()) {
    Append(field);
  } else if (const std::optional<char> digit = DigitWrittenOut(field)) {
    Append({&*digit, 1});
  } else if (bad_fields_++ == 0) {
    constexpr size_t kMostQuoted = 32;
    size_t size = 0;
    while (size < std::min(field.size(), kMostQuoted))
      size += FirstCharacter(field.substr(size)).size;
    bad_field_ = field.substr(0, size);
    bad_column_ = fields_;
  }
  ++fields_;
}

void CellSplitter::Append(std::string_view text) {
  size_ += text.copy(cells_.data() + size_, text.size());
}

bool CellSplitter::ShowsAnotherOpenSymbol(std::string_view row, bool& has_digits) const {
  row = TrimSpaces(row);
  const std::string_view first_word = row.substr(0, row.substr(0, 6).find_first_of(" \t,;"));
  has_digits |= DigitWrittenOut(first_word).has_value();
  bool shows = has_digits;
  while (!row.empty() && !has_digits && (!shows || alphabet_.is_custom())) {
    const auto [code, size] = FirstCharacter(row);
    row.remove_prefix(size);
    if (code == ' ' || code == 0xa0 || code == ',' || code == ';' || code == '"') continue;
    const Symbol& symbol = alphabet_.Of(code);
    has_digits = code == '0' || code == '1';
    shows |= has_digits || (symbol.families != 0 && symbol.role == Symbol::Role::kOpen);
  }
  return shows;
}

RowStyle CellSplitter::StyleOf(std::span<const std::string_view> rows) {
  const Symbol& space = alphabet_.Of(' ');
  if (space.families == 0) return {};
  if (alphabet_.is_custom() && space.named) {
    // Separators after the last cell of every row are a sheet's padding.
    const auto has_blank = [&](std::string_view row) {
      const char separator = SeparatorOf(row);
      const std::string_view inner = row.substr(0, row.find_last_not_of(separator) + 1);
      return separator != 0 &&
             (row[0] == separator || inner.find(std::string(2, separator)) != kNowhere);
    };
    const auto ends_in_cell = [&](std::string_view row) {
      return !row.ends_with(SeparatorOf(row));
    };
    const bool is_padded = std::ranges::none_of(rows, ends_in_cell);
    return {.spaces_are_cells = true,
            .blanks_are_cells = !is_padded && (std::ranges::any_of(rows, has_blank) ||
                                               !std::ranges::all_of(rows, ends_in_cell))};
  }
  bool has_digits = false;
  const auto shows = [&](std::string_view row) { return ShowsAnotherOpenSymbol(row, has_digits); };
  if (std::ranges::none_of(rows, shows)) return {.spaces_are_cells = true};
  if (has_digits || !alphabet_.is_custom()) return {};
  // Any symbol may be a cell here, so spaces are separators only if that makes a sound grid.
  std::optional<std::pair<size_t, size_t>> shape;
  for (const std::string_view row : rows) {
    if (!Split(row, {})) return {.spaces_are_cells = true};
    if (size_ == 0) continue;
    const std::pair own(indent_, CountCharacters(cells()));
    if (shape.value_or(own) != own) return {.spaces_are_cells = true};
    shape = own;
  }
  return {};
}

}  // namespace bitmaze
