#include "io/formats/text/size_line.h"

#include <algorithm>
#include <charconv>

#include "engine/cat.h"

namespace bitmaze {

std::optional<SizeLine> SizeLine::Parse(std::string_view line,
                                        std::span<const HeaderField> fields) {
  constexpr size_t kMostUnexplained = 6;
  constexpr std::string_view kBetween = " \t,;\"";
  SizeLine sizes;
  while (true) {
    line.remove_prefix(std::min(line.find_first_not_of(kBetween), line.size()));
    if (line.empty()) break;
    for (const std::string_view times : {"x", "X", "×"}) {
      if (sizes.numbers != 1 || !line.starts_with(times)) continue;
      line.remove_prefix(std::min(line.find_first_not_of(' ', times.size()), line.size()));
    }
    int64_t number = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    const auto digits = static_cast<size_t>(end - line.data());
    if (error != std::errc() || line[0] == '-' || (line[0] == '0' && digits > 1))
      return std::nullopt;
    line.remove_prefix(digits);
    const HeaderField field =
        sizes.numbers < fields.size() ? fields[sizes.numbers] : HeaderField::kIgnored;
    if (field == HeaderField::kRows) sizes.rows = number;
    if (field == HeaderField::kCols) sizes.cols = number;
    if (field == HeaderField::kBreak) sizes.breaks = number;
    if (++sizes.numbers > std::max(kMostUnexplained, fields.size())) return std::nullopt;
  }
  return sizes.numbers > 0 ? std::optional(sizes) : std::nullopt;
}

std::string SizeLine::Disagreement(int64_t found_rows, int64_t found_cols) const {
  if (rows.value_or(found_rows) == found_rows && cols.value_or(found_cols) == found_cols) return "";
  const bool is_swapped = rows == found_cols && cols == found_rows;
  return Cat("the size line says ", rows.value_or(found_rows), " rows of ",
             cols.value_or(found_cols), ", but ", found_rows, " rows of ", found_cols, " follow",
             is_swapped ? "; --header cols,rows reads the width first" : "");
}

}  // namespace bitmaze
