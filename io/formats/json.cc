#include "io/formats/json/json_decoder.h"
#include "io/formats/json/layout.h"
#include "io/read/format.h"

namespace bitmaze {

Format JsonFormat() {
  return {
      .name = "json",
      .summary = "JSON, JSON Lines, and lists as Python or NumPy print them",
      .rank = Format::Rank::kBrackets,
      .is_text = true,
      .recognises = [](std::string_view head, std::string_view /*name*/,
                       const Settings&) { return LooksLikeJson(head); },
      .open = [](const Document& document,
                 const Settings& settings) { return OpenJson(document, settings); },
  };
}

}  // namespace bitmaze
