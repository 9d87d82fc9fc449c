#pragma once

#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "io/read/messages.h"

namespace bitmaze {

// A user's text, safe in an element or an attribute of HTML or SVG.
inline std::string MarkupText(std::string_view text) {
  // XML forbids U+FFFE and U+FFFF, although they are valid UTF-8.
  return absl::StrReplaceAll(Printable(text), {{"&", "&amp;"},
                                               {"<", "&lt;"},
                                               {">", "&gt;"},
                                               {"\"", "&quot;"},
                                               {"'", "&#39;"},
                                               {"\xEF\xBF\xBE", "&#xFFFD;"},
                                               {"\xEF\xBF\xBF", "&#xFFFD;"}});
}

}  // namespace bitmaze
