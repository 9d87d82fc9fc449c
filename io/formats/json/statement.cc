#include "io/formats/json/statement.h"

#include <string_view>

#include "absl/strings/ascii.h"
#include "io/formats/json/framing.h"
#include "io/formats/records/cell_text.h"

namespace bitmaze {
namespace {

bool IsLetter(int c) { return c >= 0 && absl::ascii_isalpha(static_cast<unsigned char>(c)); }

// Of the words before the sign, the last that is a known name; else the last.
void FindKey(Window& text, size_t at, FieldStatement& field) {
  for (; at < field.value && text[at] != '='; ++at) {
    size_t end = at;
    while (end < field.value && IsNameCharacter(text[end])) ++end;
    const FieldName name = LookUpField(text.Slice(at, end));
    if (end > at && (name.role != FieldRole::kOther || field.name.role == FieldRole::kOther)) {
      field = {at, end, field.value, 0, name};
    }
    if (end > at) at = end - 1;
  }
}

// Of "2", or of "2, 0".
size_t EndOfNumbers(Window& text, size_t at) {
  const size_t end = ScanValue(text, at).end;
  const size_t comma = SkipInlineSpace(text, end);
  const size_t next = SkipInlineSpace(text, text[comma] == ',' ? comma + 1 : comma);
  return IsDigit(text[next]) ? ScanValue(text, next).end : end;
}

}  // namespace

size_t SkipAssignment(Window& text, size_t at) {
  constexpr size_t kLongest = 80;
  constexpr std::string_view kInTypes = " :[]<>";
  if (!IsNameCharacter(text[at])) return at;
  size_t end = at;
  size_t colon = 0;
  for (int c = text[end]; end - at < kLongest; c = text[++end]) {
    if (!IsNameCharacter(c) && kInTypes.find(static_cast<char>(c)) == kInTypes.npos) break;
    if (c == ':' && colon == 0) colon = end;
  }
  if (text[end] == '=') return SkipBlank(text, end + 1);
  const bool is_named = colon > 0 && LookUpField(text.Slice(at, colon)).role != FieldRole::kOther;
  return is_named ? SkipBlank(text, colon + 1) : at;
}

size_t SkipToStatement(Window& text, size_t at) {
  at = SkipBlank(text, at);
  return text[at] == ',' || text[at] == ';' ? SkipBlank(text, at + 1) : at;
}

std::optional<FieldStatement> FieldAt(Window& text, size_t at) {
  FieldStatement field = {.value = SkipAssignment(text, at)};
  FindKey(text, at, field);
  const FieldRole role = field.name.role;
  const Opening opening = OpeningAt(text, field.value);
  if (role == FieldRole::kMaze) return std::nullopt;
  if (opening == Opening{0, Opening::Core::kNumber}) {
    field.end = EndOfNumbers(text, field.value);
    const bool is_one = CoordinateIn(text.Slice(field.value, field.end)).has_value();
    if (field.value == at && is_one) field.name.role = FieldRole::kBreak;  // As judges give it.
    return field.end > field.value ? std::optional(field) : std::nullopt;
  }
  // Under any other name, only a pair is no maze.
  const bool is_named = role > FieldRole::kCols && role != FieldRole::kReply;
  if (!is_named && opening != Opening{1, Opening::Core::kNumber}) return std::nullopt;
  const Extent value = ScanValue(text, field.value);
  if (!value.ok() || value.end == field.value) return std::nullopt;
  field.end = value.end;
  const bool is_field = is_named || !PairsIn(text.Slice(field.value, field.end), 1).empty();
  return is_field ? std::optional(field) : std::nullopt;
}

bool HasCellsApart(Window sample) {
  for (size_t at = 0; sample[at] != Window::kEnd; at = FindLineEnd(sample, at) + 1) {
    if (!IsLetter(sample[at])) continue;
    if (!FieldAt(sample, at) && OpeningAt(sample, SkipAssignment(sample, at)).lists > 0) continue;
    const std::string_view line = sample.Slice(at, FindLineEnd(sample, at));
    for (size_t comma = line.find(','); comma != line.npos; comma = line.find(',', comma + 1)) {
      if (IsDigit(line[comma - 1]) && IsDigit(sample[SkipInlineSpace(sample, at + comma + 1)])) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace bitmaze
