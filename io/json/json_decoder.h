#pragma once

#include "io/json/record_parser.h"
#include "io/reading/format.h"
#include "io/settings.h"

namespace bitmaze {

// Opens JSON in any layout, or lists as Python prints them. Throws BadInput.
Opened OpenJson(const Document& document, const Settings& settings, JsonDialect dialect = nullptr);

}  // namespace bitmaze
