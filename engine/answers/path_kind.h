#pragma once

#include <cstdint>

namespace bitmaze {

enum class PathKind : uint8_t { kShortest, kSimple };

}  // namespace bitmaze
