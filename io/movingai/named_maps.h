#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/reading/format.h"

namespace bitmaze {

// Whether a walk should ask MapsNamedBy about a file of this name.
inline bool IsScenarioName(std::string_view /*name*/) { return false; }

// The maps that a scenario uses, as paths for Document::open_beside; none if it cannot be read.
// A walk over a folder or an archive skips them.
inline std::vector<std::string> MapsNamedBy(const Document& /*scenario*/) { return {}; }

}  // namespace bitmaze
