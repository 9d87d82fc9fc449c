#pragma once

#include <cstdint>

namespace bitmaze {

// Elements are compared as stored, so no type or byte order needs converting.
struct ElementPatterns {
  int32_t size = 1;  // 1, 2, 4 or 8 bytes.
  uint64_t open = 0;
  uint64_t wall = 0;
};

// Sets bit i of `open` if element i is the open pattern, and of `other` if it is neither pattern.
// Writes (count + 63) / 64 words to each; the bits past `count` are clear.
void MatchElements(const char* first, int64_t stride, int64_t count,
                   const ElementPatterns& patterns, uint64_t* open, uint64_t* other);

}  // namespace bitmaze
