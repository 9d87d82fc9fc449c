#include "io/read/numbers.h"

#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

// from_chars takes neither spaces nor a plus sign.
std::string_view BareNumber(std::string_view text) {
  text = FromAbsl(absl::StripAsciiWhitespace(ToAbsl(text)));
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return text;
}

}  // namespace

std::optional<double> NumberIn(std::string_view text) {
  text = BareNumber(text);
  // Abseil would read hexadecimal, and so take the size 0x4 for a number.
  if (text.empty() || text.find_first_of("xX") != std::string_view::npos) return std::nullopt;
  const char* const end = text.data() + text.size();
  double number = 0;
  const auto [stop, error] = absl::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::optional<int64_t> WholeNumberIn(std::string_view text) {
  const std::string_view bare = BareNumber(text);
  const char* const end = bare.data() + bare.size();
  int64_t whole = 0;
  const auto [stop, error] = std::from_chars(bare.data(), end, whole);
  if (error == std::errc() && stop == end) return whole;

  constexpr double kLargestExact = 0x1p53;
  const std::optional<double> number = NumberIn(text);
  if (!number || *number != std::floor(*number) || std::abs(*number) >= kLargestExact) {
    return std::nullopt;
  }
  return static_cast<int64_t>(*number);
}

}  // namespace bitmaze
