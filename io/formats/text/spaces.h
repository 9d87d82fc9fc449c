// Spaces that are read as floor, but may only lay the text out.
#pragma once

#include <string>

#include "io/read/record_builder.h"

namespace bitmaze {

// Why the builder's finished grid, drawn with space for floor, is in doubt; empty if it is not.
std::string DoubtAboutSpaces(const RecordBuilder& builder);

}  // namespace bitmaze
