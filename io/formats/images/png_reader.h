#pragma once

#include <string_view>

#include "io/read/cursor.h"
#include "io/read/record_builder.h"

namespace bitmaze {

inline constexpr std::string_view kPngMagic = "\x89PNG\r\n\x1a\n";

// Reads the image at the cursor, row by row, into the builder's current record. Throws BadInput.
void ReadPng(Cursor& cursor, RecordBuilder& builder);

}  // namespace bitmaze
