// Finds where values start and end, in JSON and in lists as Python prints them, without parsing
// them. Places are indices into a window.
#pragma once

#include <cstddef>
#include <cstdint>

#include "io/formats/json/window.h"

namespace bitmaze {

constexpr bool IsOpener(int c) { return c == '[' || c == '{' || c == '('; }
constexpr bool IsCloser(int c) { return c == ']' || c == '}' || c == ')'; }
constexpr bool IsQuote(int c) { return c == '"' || c == '\''; }
constexpr bool IsInlineSpace(int c) { return c == ' ' || c == '\t' || c == '\r'; }
constexpr bool IsNameCharacter(int c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '.';
}

// "#", "//", or the fence of a block that was copied from Markdown. Each runs to the line's end.
inline bool StartsComment(Window& text, size_t at) {
  const int c = text[at];
  return c == '#' || ((c == '/' || c == '`') && text[at + 1] == c);
}

inline size_t SkipInlineSpace(Window& text, size_t at) {
  while (IsInlineSpace(text[at])) ++at;
  return at;
}
// Stops at the '\n', or at the end.
size_t FindLineEnd(Window& text, size_t at);
// Passes white space and comments.
size_t SkipBlank(Window& text, size_t at);
// Passes white space, comments and one comma.
size_t SkipComma(Window& text, size_t at);
// Passes "maze = " or "int[][] maze = ", if that is there.
size_t SkipAssignment(Window& text, size_t at);
// Passes a line with no bracket or quote in it, if a list or an object follows it.
size_t SkipTitle(Window& text, size_t at);
// Passes "np.array(", if that is there.
size_t SkipCall(Window& text, size_t at);

// Whether a list starts here: [, ( or, as in C and Java, { before a digit or another {.
bool OpensList(Window& text, size_t at);

// How a value begins: `[["` is two lists and a string.
struct Opening {
  enum class Core : uint8_t { kOther, kNumber, kString, kObject };
  int lists = 0;
  Core core = Core::kOther;
  friend bool operator==(Opening, Opening) = default;
};
Opening OpeningAt(Window& text, size_t at);

// Which lines start a record. Brackets alone would let a broken record swallow the next ones.
struct Boundary {
  enum class Kind : uint8_t {
    kNone,
    kAnyLine,      // Every line that is not indented further, unless it closes a bracket.
    kSameOpening,  // Those of them that begin as the first record does.
  };
  bool StartsRecord(Window& text, size_t line_start) const;

  Kind kind = Kind::kNone;
  size_t indent = 0;
  Opening opening;
};

struct Extent {
  enum class Fault : uint8_t { kNone, kOpenBracket, kOpenString, kTooDeep };
  bool ok() const { return fault == Fault::kNone; }

  size_t end = 0;  // Just after the value, or at the fault.
  Fault fault = Fault::kNone;
};

// Parsers recurse, so --max-nesting has a ceiling.
inline constexpr int64_t kDeepestNesting = 500;

// The value at `at`, or the rest of one in which `depth` brackets are open. Brackets are counted,
// not matched.
Extent ScanValue(Window& text, size_t at, int64_t nesting, const Boundary& boundary = {},
                 int64_t depth = 0);

}  // namespace bitmaze
