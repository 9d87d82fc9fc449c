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

// After the name in an object's key, passes its value. False if this is no such place.
bool SkipMember(std::string_view& text) {
  Window rest(text);
  if (!IsQuote(rest[0]) || rest[1] != ':') return false;
  text.remove_prefix(ScanValue(rest, SkipBlank(rest, 2)).end);
  return true;
}

}  // namespace

bool IsMissing(std::string_view text) {
  constexpr std::string_view kWords[] = {"", "NA", "<NA>", "NaN", "nan", "None", "null"};
  return std::ranges::count(kWords, FromAbsl(absl::StripAsciiWhitespace(ToAbsl(text)))) > 0;
}

std::optional<int64_t> SpelledCoordinateIn(std::string_view text) {
  const std::optional<int64_t> number = WholeNumberIn(text);
  const bool may_be_thousands = number && *number > 0 && *number < 1000 && text.ends_with(".000");
  return may_be_thousands ? std::nullopt : number;
}

NumberPairs PairsIn(std::string_view text, size_t most) {
  NumberPairs pairs;
  // Nearly all are [2, 0].
  if (text.size() > 2 && text.front() == '[' && text.back() == ']') {
    const size_t comma = std::ranges::find(text, ',') - text.begin();
    const size_t second = comma + (comma + 1 < text.size() && text[comma + 1] == ' ' ? 2 : 1);
    const auto row = second < text.size() ? CoordinateIn(text.substr(1, comma - 1)) : std::nullopt;
    const auto col = row ? CoordinateIn(text.substr(second, text.size() - 1 - second)) : row;
    if (col) return {{*row, *col}};
  }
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
      if (text.starts_with('(')) continue;  // A call.
      axis = AxisNamed(word);
      if (axis < 0 && !SkipMember(text)) return {};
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
  return (IsCloser(text.back()) && (commas > 0 || IsOpener(text.front()))) ||
         text.find_first_not_of("0123456789 ,;.-=xy") == kNowhere;
}

Cell CellOfPair(const NumberPair& pair, const Settings& settings) {
  if (pair.names != NumberPair::Names::kRowCol)
    return WrittenCell(settings, pair.first, pair.second);
  const bool col_first = settings.cells && settings.cells->col_first;
  return col_first ? WrittenCell(settings, pair.second, pair.first)
                   : WrittenCell(settings, pair.first, pair.second);
}

}  // namespace bitmaze
