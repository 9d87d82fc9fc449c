#include "io/formats/records/cell_text.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "io/formats/json/framing.h"
#include "io/read/numbers.h"

namespace bitmaze {
namespace {

// Which number of a pair a word names: 0 and 1 are the row and the column, 2 and 3 are x and y.
int AxisNamed(std::string_view word) {
  constexpr std::pair<std::string_view, int> kAxes[] = {
      {"row", 0}, {"r", 0}, {"col", 1}, {"column", 1}, {"c", 1}, {"x", 2}, {"y", 3}};
  const auto* const found = std::ranges::find(kAxes, absl::AsciiStrToLower(ToAbsl(word)),
                                              &std::pair<std::string_view, int>::first);
  return found == std::end(kAxes) ? -1 : found->second;
}

// A word or a number, with any sign in it.
std::string_view TakeToken(std::string_view& text) {
  size_t size = 1;
  while (size < text.size() &&
         (IsNameCharacter(text[size]) || text[size] == '+' || text[size] == '-')) {
    ++size;
  }
  const std::string_view token = text.substr(0, size);
  text.remove_prefix(size);
  return token;
}

}  // namespace

std::optional<int64_t> CoordinateIn(std::string_view text) {
  // Most are a few digits, and a file of queries is little else.
  constexpr size_t kFewDigits = 9;
  int64_t digits = text.empty() || text.size() > kFewDigits ? -1 : 0;
  for (size_t at = 0; at < text.size() && digits >= 0; ++at) {
    digits = IsDigit(text[at]) ? 10 * digits + (text[at] - '0') : -1;
  }
  if (digits >= 0) return digits;
  const std::optional<int64_t> number = WholeNumberIn(text);
  const bool may_be_thousands = number && *number > 0 && *number < 1000 && text.ends_with(".000");
  return may_be_thousands ? std::nullopt : number;
}

NumberPairs PairsIn(std::string_view text, size_t most) {
  NumberPairs pairs;
  bool is_half = false;  // The last pair has one number.
  bool is_apart = true;  // A bracket or a semicolon has come since the last number.
  int axis = -1;
  int first_axis = -1;
  while (!text.empty()) {
    const char c = text[0];
    if (IsDigit(c) || (c == '-' && !text.starts_with("->"))) {
      const std::optional<int64_t> number = CoordinateIn(TakeToken(text));
      if (!number) return {};
      if (!is_half) {
        if (!is_apart || pairs.size() == most) return {};
        pairs.push_back({.first = *number});
        first_axis = axis;
      } else {
        NumberPair& pair = pairs.back();
        pair.second = *number;
        if (axis != (first_axis < 0 ? -1 : first_axis ^ 1)) return {};
        if (axis >= 0) pair.names = axis < 2 ? NumberPair::Names::kRowCol : NumberPair::Names::kXy;
        if (axis < first_axis) std::swap(pair.first, pair.second);
      }
      is_half = !is_half;
      is_apart = false;
      axis = -1;
    } else if (IsNameCharacter(c)) {
      const std::string_view word = TakeToken(text);
      if (!text.starts_with('(') && (axis = AxisNamed(word)) < 0) return {};  // Else a call.
    } else {
      const bool parts = IsOpener(c) || IsCloser(c) || c == ';';
      const bool follows_name = axis >= 0 && (c == ':' || c == '=');
      if (!parts && !follows_name && c != ',' && !IsQuote(c) && !absl::ascii_isspace(c) &&
          !(pairs.size() > 0 && !is_half && (c == '-' || c == '>'))) {
        return {};
      }
      is_apart |= parts;
      text.remove_prefix(1);
    }
  }
  if (is_half) pairs.clear();
  return pairs;
}

bool ResemblesCell(std::string_view text) {
  constexpr auto kNowhere = std::string_view::npos;
  if (text.size() > kLongestPair || std::ranges::none_of(text, IsDigit)) return false;
  const auto commas = std::ranges::count(text, ',');
  if (commas > 2 || (commas == 0 && text.find_first_of("; ") == kNowhere)) return false;
  return IsOpener(text.front()) || (IsCloser(text.back()) && commas > 0) ||
         text.find_first_not_of("0123456789 ,;.-=xy") == kNowhere;
}

}  // namespace bitmaze
