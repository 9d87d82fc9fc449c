#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace bitmaze {

struct SyntaxFault {
  size_t offset = 0;
  std::string cause;
};

inline constexpr std::string_view kElidedCause =
    "NumPy left out part of this print (...); save the array with numpy.save, or print it with "
    "threshold=sys.maxsize";

inline constexpr double kJsonInfinity = 1e308;

// Rewrites one value, as Python or NumPy print it, as JSON: single quotes, True, None, tuples,
// array(...), 1., comments, and lists with no commas. NaN becomes null, infinity kJsonInfinity, and
// an integer beyond 64 bits a string. Since JSON passes through, this also says what is wrong with
// broken JSON.
std::optional<SyntaxFault> PythonToJson(std::string_view text, std::string& json);

}  // namespace bitmaze
