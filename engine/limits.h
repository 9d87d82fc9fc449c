#pragma once

#include <cstdint>

namespace bitmaze {

// Each is checked before the memory that it guards is allocated.
struct Limits {
  int64_t cells = int64_t{1} << 32;         // In one grid.
  int64_t record_bytes = int64_t{1} << 27;  // One line, or one record that is parsed whole.
  int64_t states = int64_t{1} << 24;        // Of a search over subsets or a count of simple paths.
  int64_t nesting = 64;                     // Brackets within brackets.
};

}  // namespace bitmaze
