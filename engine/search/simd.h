#pragma once

#include <string>
#include <string_view>

namespace bitmaze {

// Uses no vector instructions above `name`, such as "avx2". Process-wide: call it before any
// search. Throws UsageError for an unknown name.
void CapSimd(std::string_view name);

// The target in use, in lower case.
std::string SimdTarget();

}  // namespace bitmaze
