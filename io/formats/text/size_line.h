#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/read/settings.h"

namespace bitmaze {

// A line of a few whole numbers, such as "4 6" or "4x6", read as --header says.
struct SizeLine {
  static std::optional<SizeLine> Parse(std::string_view line, std::span<const HeaderField> fields);

  int32_t Breaks() const {
    return static_cast<int32_t>(std::min<int64_t>(breaks.value_or(0), INT32_MAX));
  }

  // Why it does not fit these rows; empty if it does.
  std::string Disagreement(int64_t found_rows, int64_t found_cols) const;

  size_t numbers = 0;
  std::optional<int64_t> rows;
  std::optional<int64_t> cols;
  std::optional<int64_t> breaks;
};

}  // namespace bitmaze
