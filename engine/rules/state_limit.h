#pragma once

#include <cstdint>
#include <string_view>

#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/limits.h"

namespace bitmaze {

// Throws LimitReached if `work` would hold more than the limit allows.
inline void CheckStates(int64_t states, const Limits& limits, std::string_view work) {
  if (states <= limits.states) return;
  throw LimitReached(
      Cat(work, " needs more than ", limits.states, " states; --max-states raises the limit"));
}

}  // namespace bitmaze
