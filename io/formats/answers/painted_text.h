#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/record.h"

namespace bitmaze {

// Reads a copy of the record's maze in which a path is painted, into bit rows like the grid's.
// `given` are the symbols of --painted. False if the text is no such copy.
bool ReadPaintedText(std::string_view text, const Record& record,
                     const std::optional<std::string>& given, std::vector<uint64_t>& painted);

}  // namespace bitmaze
