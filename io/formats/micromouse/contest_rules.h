// What the two micromouse formats share.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/grid.h"
#include "io/read/record_builder.h"
#include "io/read/settings.h"
#include "io/read/walled_cells.h"

namespace bitmaze {

inline constexpr std::string_view kMicromouseConvention =
    "walls between cells, nearest goal; unmarked, two gaps or a contest's ends";

inline Settings MicromouseSettings(Settings settings) {
  if (!settings.nearest) settings.nearest = true;
  return settings;
}

// A contest starts at the bottom left, and ends in any of the central cells.
inline void AddContestEnds(Shape shape, RecordBuilder& builder) {
  builder.AddStart(WalledCells::Pixel({shape.rows - 1, 0}));
  for (int64_t row = (shape.rows - 1) / 2; row <= shape.rows / 2; ++row) {
    for (int64_t col = (shape.cols - 1) / 2; col <= shape.cols / 2; ++col) {
      builder.AddGoal(WalledCells::Pixel({row, col}));
    }
  }
}

}  // namespace bitmaze
