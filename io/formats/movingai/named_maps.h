#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/read/format.h"

namespace bitmaze {

// Whether a walk should ask MapsNamedBy about a file of this name.
bool IsScenarioName(std::string_view name);

// The maps that a scenario may use, as paths for Document::open_beside; they need not exist. None
// if it cannot be read. A walk over a folder or an archive skips them.
std::vector<std::string> MapsNamedBy(const Document& scenario);

}  // namespace bitmaze
