#pragma once

#include <string_view>

#include "io/read/cursor.h"

namespace bitmaze {

// States that Cursor::kPadding bytes after `text` may be read, as the vector loops need. Under
// AddressSanitizer it reads them, so a caller without padding fails on any input, and not only on
// one that ends near the end of a vector.
inline void AssertPadded([[maybe_unused]] std::string_view text) {
#ifdef BITMAZE_CHECK_PADDING
  const volatile char* const padding = text.data() + text.size();
  for (size_t at = 7; !text.empty() && at < Cursor::kPadding; at += 8) {
    [[maybe_unused]] const char byte = padding[at];
  }
#endif
}

}  // namespace bitmaze
