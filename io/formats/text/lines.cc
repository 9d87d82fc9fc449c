#include "io/formats/text/lines.h"

#include <algorithm>
#include <stdexcept>

namespace bitmaze {
namespace {

constexpr std::string_view kFillerBytes = " \t,;\r\f\x1a\"`";

}  // namespace

bool IsOnlySpaces(std::string_view line) {
  char previous = 0;
  for (const char byte : line) {
    const bool is_separator = byte == ',' || byte == ';' || byte == '\t';
    if (byte != ' ' && !(is_separator && previous == ' ')) return false;
    previous = byte;
  }
  return previous == ' ';
}

bool IsEmptyLine(std::string_view line, const Alphabet& alphabet) {
  if (!line.empty() && line[0] != ' ' && alphabet.OfByte(line[0]).families != 0) return false;
  line = WithoutLineEnd(line);
  if (line == "```" && !alphabet.Of('`').named) return true;
  for (size_t at = 0; at < line.size(); ++at) {
    const char byte = line[at];
    if (byte == ' ') continue;
    if (byte == '`') return false;
    if (alphabet.Of(byte & 0x7f).named || kFillerBytes.find(byte) == std::string_view::npos)
      return false;
    if (byte == '"' && (++at == line.size() || line[at] != '"')) return false;
  }
  return !IsOnlySpaces(line);
}

void PassEmptyLines(Cursor& cursor, const Alphabet& alphabet) {
  for (std::string_view text = cursor.Peek(1); !text.empty(); text = cursor.Peek(1)) {
    if (text[0] == '\n') {
      cursor.Skip(1, 1);
      continue;
    }
    if (alphabet.OfByte(text[0]).families != 0 && text[0] != ' ') return;
    if (kFillerBytes.find(text[0]) == std::string_view::npos) return;
    if (!IsEmptyLine(cursor.PeekLine(), alphabet)) return;
    PassLine(cursor);
  }
}

void PassLine(Cursor& cursor) {
  for (std::string_view text = cursor.Peek(1); !text.empty(); text = cursor.Peek(1)) {
    const size_t end = text.find('\n');
    if (end != std::string_view::npos) return cursor.Skip(end + 1, 1);
    cursor.Skip(text.size());
  }
}

void LinesAhead::Peek(Cursor& cursor, const Alphabet& alphabet) {
  constexpr size_t kLeastLines = 4;
  constexpr size_t kMostLines = 64;
  constexpr size_t kEnoughBytes = 16 << 10;
  size_t count = 0;
  is_complete = false;
  try {
    for (size_t bytes = 0; count < (bytes < kEnoughBytes ? kMostLines : kLeastLines); ++count) {
      const std::string_view line = cursor.PeekLine(bytes);
      is_complete = IsEmptyLine(line, alphabet);
      if (is_complete) break;
      bytes += line.size();
    }
  } catch (const std::runtime_error&) {
    // Damage, or a line past the limit: it is reported when it is reached.
  }
  lines.clear();
  for (std::string_view rest = cursor.Buffered(); lines.size() < count;) {
    const size_t size = std::min(rest.find('\n'), rest.size() - 1) + 1;
    lines.push_back(WithoutLineEnd(rest.substr(0, size)));
    rest.remove_prefix(size);
  }
}

}  // namespace bitmaze
