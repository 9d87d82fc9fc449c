#pragma once

#include <string>

namespace bitmaze {

// Whether two paths lead to one regular file, or will once it is made.
bool SameFile(const std::string& one, const std::string& other);

}  // namespace bitmaze
