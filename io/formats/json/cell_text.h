// Numbers and cells that a record or a table holds as text.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/grid.h"
#include "io/read/numbers.h"

namespace bitmaze {

// "2,0", "(2, 0)", "[2 0]", "array([2, 0])" or "(np.int64(2), np.int64(0))".
std::optional<Cell> CellIn(std::string_view text);

// Whether the text seems meant as a cell, although CellIn may not read it.
bool ResemblesCell(std::string_view text);

}  // namespace bitmaze
