#pragma once

#include "io/formats/records/record_reader.h"
#include "io/read/format.h"
#include "io/read/settings.h"

namespace bitmaze {

// Opens JSON in any layout, or lists as Python prints them. Throws BadInput.
Opened OpenJson(const Document& document, const Settings& settings, Dialect dialect = nullptr);

}  // namespace bitmaze
