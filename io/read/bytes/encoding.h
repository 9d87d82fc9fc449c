#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "io/read/bytes/bytes.h"

namespace bitmaze {

inline constexpr size_t kHeadBytes = size_t{64} << 10;  // What an input is recognised by.

// Joined files may each begin with one.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The same text as UTF-8 with no byte-order mark and with LF or CRLF line ends, where it is UTF-16
// or UTF-32, has such a mark, or ends its lines with CR alone. Otherwise `bytes` itself.
std::shared_ptr<Bytes> AsUtf8(std::shared_ptr<Bytes> bytes);
std::shared_ptr<Bytes> AsUtf8(std::shared_ptr<Bytes> bytes, std::string_view head);

// What AsUtf8 would make of bytes that begin with `head`, as far as they go.
std::string HeadAsUtf8(std::string_view head);

struct Character {
  static constexpr char32_t kBroken = 0x110000;  // Plus the byte, which is not UTF-8.

  char32_t code = 0;
  size_t size = 0;  // In bytes.
};

// The text must not be empty.
Character FirstWideCharacter(std::string_view text);
inline Character FirstCharacter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  return lead < 0x80 ? Character{lead, 1} : FirstWideCharacter(text);
}
size_t CountCharacters(std::string_view text);
// The code must be a code point.
std::string Utf8Of(char32_t code);

}  // namespace bitmaze
