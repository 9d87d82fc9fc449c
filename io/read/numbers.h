// Numbers in a user's text. Spaces around them are allowed, and the locale plays no part.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace bitmaze {

// A decimal number, such as -1.5 or +2e3; also inf and nan.
std::optional<double> NumberIn(std::string_view text);

// A whole number in any spelling: 12, 12.0 or 1.2e+01.
std::optional<int64_t> WholeNumberIn(std::string_view text);

}  // namespace bitmaze
