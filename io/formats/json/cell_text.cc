#include "io/formats/json/cell_text.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/formats/json/framing.h"

namespace bitmaze {

std::optional<Cell> CellIn(std::string_view text) {
  std::array<int64_t, 2> numbers = {};
  size_t count = 0;
  for (const absl::string_view word :
       absl::StrSplit(ToAbsl(text), absl::ByAnyChar("()[], ;\t"), absl::SkipEmpty())) {
    if (absl::StartsWith(word, "np.") || word == "array" || word == "tensor") continue;
    const std::optional<int64_t> number = WholeNumberIn(FromAbsl(word));
    if (!number || count == numbers.size()) return std::nullopt;
    numbers[count++] = *number;
  }
  return count == numbers.size() ? std::optional(Cell{numbers[0], numbers[1]}) : std::nullopt;
}

bool ResemblesCell(std::string_view text) {
  constexpr size_t kLongest = 64;  // Anything longer is a path or prose.
  constexpr auto kNowhere = std::string_view::npos;
  if (text.size() > kLongest || text.find_first_of("0123456789") == kNowhere) return false;
  if (text.find_first_of(",; ") == kNowhere) return false;
  return IsOpener(text.front()) || (IsCloser(text.back()) && text.find(',') != kNowhere) ||
         text.find_first_not_of("0123456789 ,;.-=xy") == kNowhere;
}

}  // namespace bitmaze
