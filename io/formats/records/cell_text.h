// Cells that a record or a table holds as text.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "io/read/settings.h"

namespace bitmaze {

// Nothing but spaces, or a word for no value, as R, pandas and Python write it.
bool IsMissing(std::string_view text);

// A whole number in any spelling but 1.000, which may be a thousand.
std::optional<int64_t> SpelledCoordinateIn(std::string_view text);
// The same, but quick for a few digits, since a file of queries is little else.
inline std::optional<int64_t> CoordinateIn(std::string_view text) {
  constexpr size_t kFewDigits = 9;
  if (text.empty() || text[0] > '9') return std::nullopt;
  int64_t number = 0;
  for (const char c : text) {
    if (c < '0' || c > '9' || text.size() > kFewDigits) return SpelledCoordinateIn(text);
    number = 10 * number + (c - '0');
  }
  return number;
}

// Text that is longer is not searched for a cell or a size. It is a path or prose.
inline constexpr size_t kLongestPair = 128;

// Two whole numbers. Those with names are in the order row, column or x, y.
struct NumberPair {
  enum class Names : uint8_t { kNone, kRowCol, kXy };

  int64_t first = 0;
  int64_t second = 0;
  Names names = Names::kNone;
};
using NumberPairs = absl::InlinedVector<NumberPair, 2>;

// Reads "2,0", "(2, 0)", "[2 0]", "(np.int64(2), np.int64(0))", {"row": 2, "col": 0},
// "Point(x=0, y=2)", or a list of those. Empty if the text is anything else, or has more than
// `most` pairs.
NumberPairs PairsIn(std::string_view text, size_t most = SIZE_MAX);

// Its row and column, from 0.
Cell CellOfPair(const NumberPair& pair, const Settings& settings);

// Whether the text seems meant as a cell, although PairsIn may not read it.
bool ResemblesCell(std::string_view text);

}  // namespace bitmaze
