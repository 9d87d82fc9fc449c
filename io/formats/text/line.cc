#include "io/formats/text/line.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/formats/records/field_names.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

constexpr char kFillerBytes[] = " \t,;\r\f\x1a\"";
constexpr char kDigitBytes[] = "0123456789";

template <size_t kSize>
void SkipAnyOf(const char (&bytes)[kSize], std::string_view& text) {
  while (!text.empty() && IsAnyOf(text[0], bytes)) text.remove_prefix(1);
}

// kEmpty, kSpaces, or kRow for a line that has more.
LineKind SortBlank(std::string_view line, const Alphabet& alphabet) {
  if (line.starts_with("```") && !alphabet.Of('`').named) return LineKind::kEmpty;
  bool has_empty_field = false;
  char previous = 0;
  for (size_t at = 0; at < line.size(); previous = line[at++]) {
    const char byte = line[at];
    if (byte == ' ') continue;
    if (!IsAnyOf(byte, kFillerBytes) || alphabet.Of(byte).named) {
      return LineKind::kRow;
    }
    has_empty_field |= previous != ' ' && previous != '"' && byte != '"';
  }
  const bool has_cells = alphabet.names_space()
                             ? HasAnyOf(line, " \t,;")
                             : line.find(' ') != std::string_view::npos && !has_empty_field &&
                                   !line.ends_with(',') && !line.ends_with(';');
  return has_cells ? LineKind::kSpaces : LineKind::kEmpty;
}

// One with a leading zero is a row of digits.
std::optional<int64_t> TakeCount(std::string_view& text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const auto digits = static_cast<size_t>(end - text.data());
  if (error != std::errc() || text[0] == '-' || (text[0] == '0' && digits > 1)) return std::nullopt;
  text.remove_prefix(digits);
  return number;
}

bool TakeTimesSign(std::string_view& text) {
  for (const std::string_view sign : {"x", "X", "×"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    SkipAnyOf(" ", text);
    return true;
  }
  return false;
}

bool ReadNumbers(TextLine& line) {
  constexpr size_t kLongest = 48;
  std::string_view rest = WithoutPadding(line.text);
  if (rest.size() > kLongest) return false;
  for (SkipAnyOf(" \t,;\"", rest); !rest.empty(); SkipAnyOf(" \t,;\"", rest)) {
    if (line.count == 1) TakeTimesSign(rest);
    const std::optional<int64_t> number = TakeCount(rest);
    if (!number || line.count == line.values.size()) return false;
    line.values[line.count++] = *number;
  }
  return true;
}

bool IsLetterCode(char32_t code) {
  const bool is_sign = (code >= 0x2000 && code < 0x3040) || code >= 0x1f000;
  return code < 0x80 ? absl::ascii_isalpha(static_cast<char>(code)) : code >= 0xc0 && !is_sign;
}

// Whether the text starts with a word: three letters or more, of which one of the first three, or
// any two, are not the symbols of a maze. An ideograph counts as two letters.
bool StartsWithWord(std::string_view text, const Alphabet& alphabet, bool keys_are_letters) {
  constexpr int kLeastLetters = 3;
  const std::string_view whole = text;
  int letters = 0;
  int foreign = 0;
  while (!text.empty()) {
    const auto [code, size] = FirstCharacter(text);
    if (!IsLetterCode(code)) break;
    text.remove_prefix(size);
    const Symbol& symbol = alphabet.Of(code);
    const bool is_key = symbol.role == Symbol::Role::kKey || symbol.role == Symbol::Role::kDoor;
    const bool is_spare = symbol.spare && (text.empty() || !absl::ascii_islower(text[0]));
    if (!(symbol.named || is_spare) || (is_key && keys_are_letters)) {
      foreign += letters < kLeastLetters ? 2 : 1;
    }
    letters += code < 0x3040 ? 1 : 2;
    if (letters > 64) break;
  }
  return letters >= kLeastLetters && foreign >= 2 &&
         !CellNumber(whole.substr(0, whole.size() - text.size()));
}

bool HasWord(std::string_view line, const Alphabet& alphabet) {
  // Most rows have too few letters for a word, and counting them is vectorised.
  const auto is_high = [](char byte) { return static_cast<uint8_t>(byte) >= 'A'; };
  if (std::ranges::count_if(line, is_high) < 3) return false;
  const bool keys_are_letters = alphabet.Of('a').role == Symbol::Role::kKey &&
                                line.find(' ') != std::string_view::npos &&
                                HasAnyOf(line, kDigitBytes);
  bool is_word_start = true;
  for (size_t at = 0; at < line.size(); ++at) {
    const char byte = line[at];
    const bool may_be_letter = absl::ascii_isalpha(byte) || static_cast<uint8_t>(byte) >= 0xc0;
    if (is_word_start && may_be_letter &&
        StartsWithWord(line.substr(at), alphabet, keys_are_letters))
      return true;
    // Punctuation may open a word, as in "[Maze 1]" or "#Maze", but a run of cells may not.
    is_word_start =
        byte == ' ' || byte == '\t' || byte == ',' || byte == ';' ||
        (is_word_start && absl::ascii_ispunct(byte) && (at == 0 || !alphabet.Of(byte).named));
  }
  return false;
}

char32_t LoneLetterOf(std::string_view line, const Alphabet& alphabet) {
  char32_t letter = 0;
  for (; !line.empty(); line.remove_prefix(FirstCharacter(line).size)) {
    const char32_t code = FirstCharacter(line).code;
    if (alphabet.Of(code).named || alphabet.Of(code).spare) continue;
    if (letter != 0 && code != letter) return 0;
    letter = code;
  }
  return letter;
}

// What a name says of the numbers after it.
Statement::Kind KindOfName(FieldName name) {
  using Kind = Statement::Kind;
  if (GivesAnEnd(name.role) && name.axis != FieldName::Axis::kPair) return Kind::kVague;
  switch (name.role) {
    case FieldRole::kStart:
      return Kind::kStart;
    case FieldRole::kGoal:
      return Kind::kGoal;
    case FieldRole::kLever:
      return Kind::kLever;
    case FieldRole::kRows:
      return Kind::kRows;
    case FieldRole::kCols:
      return Kind::kCols;
    case FieldRole::kShape:
    case FieldRole::kSize:
      return Kind::kSize;
    case FieldRole::kBreak:
      return Kind::kBreak;
    default:
      return Kind::kPair;
  }
}

// The name of an end that starts the line, as in "Start: top left"; otherwise empty.
std::string_view LeadingEndName(std::string_view line) {
  const std::string_view label = line.substr(0, line.find_first_of(":="));
  const FieldName name = label.size() < line.size() ? LookUpField(label) : FieldName();
  return GivesAnEnd(name.role) && name.fit != FieldName::Fit::kPossible ? label : "";
}

// The side that a number counts, as in "4 rows, 5 columns"; `after` follows the number.
std::optional<Statement::Kind> SideCountedBefore(std::string_view after) {
  const std::string_view word =
      after.substr(0, std::ranges::find_if_not(after, absl::ascii_isalpha) - after.begin());
  const FieldRole role = word.ends_with('s') ? LookUpField(word).role : FieldRole::kOther;
  if (role != FieldRole::kRows && role != FieldRole::kCols) return std::nullopt;
  // In "Maze 2 rows 4 cols 5", the numbers follow their names.
  if (absl::ascii_isdigit(after.back())) return std::nullopt;
  return KindOfName({role});
}

// `words` is the text since the numbers before, and `rest` starts with a digit.
std::optional<Statement> TakeStatement(std::string_view words, std::string_view& rest) {
  using Kind = Statement::Kind;
  // The name is the last word or, for an end, one of the last two, as in "Start at".
  std::array<std::string_view, 2> last = {};
  for (const absl::string_view word :
       absl::StrSplit(ToAbsl(words), absl::ByAnyChar(" \t,;:=()[]\"#/-"), absl::SkipEmpty())) {
    last = {last[1], FromAbsl(word)};
  }
  const bool is_last = !GivesAnEnd(LookUpField(last[0]).role) ||
                       GivesAnEnd(LookUpField(last[1]).role) ||
                       LookUpField(last[1]).role == FieldRole::kBreak;
  const FieldName name = LookUpField(last[is_last ? 1 : 0]);
  Statement statement = {KindOfName(name), last[is_last ? 1 : 0]};
  const bool is_assigned = HasAnyOf(words, ":=");
  const bool is_bracketed = words.ends_with('(') || words.ends_with('[');

  const std::optional<int64_t> first = TakeCount(rest);
  SkipAnyOf(kDigitBytes, rest);
  std::string_view after = rest;
  SkipAnyOf(" \t", after);
  if (const auto side = SideCountedBefore(after); side && first && !is_assigned) {
    return Statement{*side, statement.name, *first};
  }
  const bool has_times = TakeTimesSign(after);
  SkipAnyOf(" \t,;", after);
  const std::optional<int64_t> second = first ? TakeCount(after) : std::nullopt;
  if (second) rest = after;
  statement.first = first.value_or(0);
  statement.second = second.value_or(0);

  const bool is_cell = second && !has_times && !words.ends_with('-');
  bool is_said = first && !second && is_assigned;
  if (statement.kind <= Kind::kLever && !is_cell) {
    statement.kind = Kind::kVague;
    is_said = is_bracketed || (is_assigned && name.fit != FieldName::Fit::kPossible);
  } else if (statement.kind <= Kind::kLever || statement.kind == Kind::kSize) {
    is_said = second.has_value();
  } else if (statement.kind == Kind::kPair) {
    if (second && has_times) statement.kind = Kind::kSize;
    is_said = is_cell || statement.kind == Kind::kSize;
  }
  return is_said ? std::optional(statement) : std::nullopt;
}

}  // namespace

TextLine SortLine(std::string_view line, const Alphabet& alphabet) {
  TextLine sorted = {.text = WithoutLineEnd(line), .size = line.size()};
  if (line.empty()) return sorted;
  // Files that were joined each bring their own.
  if (line.starts_with(kByteOrderMark)) sorted.text.remove_prefix(kByteOrderMark.size());
  const std::string_view text = sorted.text;
  sorted.kind = SortBlank(text, alphabet);
  if (sorted.kind != LineKind::kRow) return sorted;
  if (ReadNumbers(sorted)) {
    sorted.kind = LineKind::kNumbers;
    return sorted;
  }
  sorted.count = 0;
  if (HasWord(text, alphabet)) {
    sorted.kind = LineKind::kTitle;
    if (alphabet.is_lone()) sorted.lone_letter = LoneLetterOf(text, alphabet);
  } else if (text.find(':') == std::string_view::npos || alphabet.Of(':').named) {
    return sorted;
  }
  const auto is_end = [](const Statement& statement) {
    return statement.kind <= Statement::Kind::kLever;
  };
  if (MayHaveStatements(text) && std::ranges::any_of(StatementsIn(text), is_end))
    sorted.kind = LineKind::kEnds;
  return sorted;
}

TextLine LinesAhead::At(Cursor& cursor, size_t ahead) {
  const int64_t offset = cursor.offset() + static_cast<int64_t>(ahead);
  if (const auto known = std::ranges::find(kept_, offset, &Kept::offset); known != kept_.end()) {
    known->line.text = cursor.Buffered().substr(ahead + known->indent, known->line.text.size());
    return known->line;
  }
  try {
    const std::string_view whole = cursor.PeekLine(ahead);
    if (whole.empty()) return {};
    const TextLine line = SortLine(whole, alphabet_);
    kept_[oldest_++ % kept_.size()] = {offset, static_cast<size_t>(line.text.data() - whole.data()),
                                       line};
    return line;
  } catch (const std::runtime_error&) {
    return {};
  }
}

std::pair<TextLine, TextLine> LinesAhead::TwoAt(Cursor& cursor, size_t ahead) {
  const TextLine next = At(cursor, ahead + At(cursor, ahead).size);
  return {At(cursor, ahead), next};
}

TextLine LinesAhead::First(Cursor& cursor) {
  const TextLine line = At(cursor, 0);
  if (line.kind == LineKind::kNone) cursor.PeekLine();
  return line;
}

bool MayHaveStatements(std::string_view line) {
  const auto digit = std::ranges::find_if(line, absl::ascii_isdigit);
  const auto after = std::find_if_not(digit, line.end(), absl::ascii_isdigit);
  if (digit == line.end()) return !LeadingEndName(line).empty();
  return HasAnyOf({line.begin(), digit}, ":=([") ||
         std::any_of(after, line.end(), absl::ascii_isdigit);
}

std::vector<Statement> StatementsIn(std::string_view line) {
  std::vector<Statement> statements;
  if (!HasAnyOf(line, kDigitBytes) && !LeadingEndName(line).empty()) {
    statements.push_back({Statement::Kind::kVague, LeadingEndName(line)});
  }
  for (size_t digit = 0; (digit = line.find_first_of(kDigitBytes)) != std::string_view::npos;) {
    const std::string_view words = line.substr(0, digit);
    line.remove_prefix(digit);
    if (const auto statement = TakeStatement(words, line)) statements.push_back(*statement);
  }
  return statements;
}

bool IsMazeKey(std::string_view line) { return LookUpField(line).role == FieldRole::kMaze; }

std::string_view WithoutPadding(std::string_view line) {
  constexpr char kPaddingBytes[] = " \t,;";
  SkipAnyOf(kPaddingBytes, line);
  while (!line.empty() && IsAnyOf(line.back(), kPaddingBytes)) line.remove_suffix(1);
  return line;
}

std::string TitleText(std::string_view line) {
  line = WithoutPadding(line);
  if (line.size() < 2 || line.front() != '"' || line.back() != '"') return std::string(line);
  return absl::StrReplaceAll(ToAbsl(line.substr(1, line.size() - 2)), {{"\"\"", "\""}});
}

void PassLine(Cursor& cursor) {
  for (std::string_view text = cursor.Peek(1); !text.empty(); text = cursor.Peek(1)) {
    const size_t end = text.find('\n');
    if (end != std::string_view::npos) return cursor.Skip(end + 1, 1);
    cursor.Skip(text.size());
  }
}

void PassEmptyLines(Cursor& cursor, const Alphabet& alphabet) {
  for (std::string_view text = cursor.Peek(1); !text.empty(); text = cursor.Peek(1)) {
    if (text[0] == '\n') {
      cursor.Skip(1, 1);
      continue;
    }
    if (alphabet.OfByte(text[0]).families != 0 && text[0] != ' ') return;
    if (text[0] != '`' && !IsAnyOf(text[0], kFillerBytes)) return;
    if (SortBlank(WithoutLineEnd(cursor.PeekLine()), alphabet) != LineKind::kEmpty) return;
    PassLine(cursor);
  }
}

}  // namespace bitmaze
