// Finds where values start and end, in JSON and in lists as Python prints them, without parsing
// them. Places are indices into a window.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "io/formats/json/window.h"

namespace bitmaze {

constexpr bool IsOpener(int c) { return c == '[' || c == '{' || c == '('; }
constexpr bool IsCloser(int c) { return c == ']' || c == '}' || c == ')'; }
constexpr bool IsQuote(int c) { return c == '"' || c == '\''; }
constexpr bool IsDigit(int c) { return c >= '0' && c <= '9'; }
constexpr bool IsInlineSpace(int c) { return c == ' ' || c == '\t' || c == '\r'; }
constexpr bool IsNameCharacter(int c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || IsDigit(c) || c == '_' || c == '.';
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

struct Extent {
  enum class Fault : uint8_t { kNone, kOpenBracket, kOpenString, kTooDeep };
  bool ok() const { return fault == Fault::kNone; }

  size_t end = 0;  // Just after the value, or at the fault.
  Fault fault = Fault::kNone;
};

// The string whose quote is at `at`. It cannot run over lines.
Extent ScanString(Window& text, size_t at);

// Parsers recurse, so --max-nesting has a ceiling.
inline constexpr int64_t kDeepestNesting = 500;

// The value at `at`, or the rest of one in which `depth` brackets are open. Brackets are counted,
// not matched. In JSON Lines, whose lines have `line_indent`, a value is also cut short before a
// line that opens a bracket where no item is due.
Extent ScanValue(Window& text, size_t at, int64_t nesting = kDeepestNesting,
                 std::optional<size_t> line_indent = {}, int64_t depth = 0);

// Goes through the items of a list or the members of an object, as far as they are sound.
class Items {
 public:
  // `at` is the container's start. There are no items in anything else.
  Items(Window& text, size_t at);
  // From the end of one member of an object, at `at`.
  static Items AfterMember(Window& text, size_t at) { return {text, at, true}; }

  bool Next();
  // The current one's key with its quotes; empty in a list. Views last as the window's do.
  std::string_view key() const { return text_.Slice(key_, key_end_); }
  int64_t number() const { return number_; }
  size_t start() const { return start_; }
  // Scans the value. False if it is broken, or may have been cut short.
  bool IsWhole();
  std::string_view value() const { return text_.Slice(start_, end_); }  // After IsWhole.

 private:
  Items(Window& text, size_t end, bool has_keys) : text_(text), has_keys_(has_keys), end_(end) {}

  Window& text_;
  bool has_keys_ = false;
  std::optional<bool> is_whole_ = true;
  size_t key_ = 0, key_end_ = 0, start_ = 0, end_ = 0;
  int64_t number_ = -1;
};

}  // namespace bitmaze
