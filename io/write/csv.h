#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/record.h"
#include "engine/result.h"
#include "engine/text_buffer.h"
#include "io/read/settings.h"

namespace bitmaze {

// A user's text as one CSV field. Unless `raw`, text that a spreadsheet would take for a formula
// gets a leading apostrophe, and control characters that a terminal would obey are written as \xNN.
void AppendCsvText(std::string_view text, bool raw, TextBuffer& out);

// A length as users see it: in their cells and their unit, or an octile cost with eight decimals.
void AppendLength(const Record& record, Cost cost, Unit unit, TextBuffer& out);

// Raster steps from `start` as one CSV field: DDRR, or cells if asked or if diagonals are allowed.
void AppendPath(const Record& record, Cell start, std::span<const Step> path, bool as_cells,
                TextBuffer& out);

}  // namespace bitmaze
