#pragma once

#include <cstdint>
#include <vector>

#include "hwy/targets.h"

namespace bitmaze {

// The SIMD targets that this CPU runs, best first. Under the sanitizers only every fifth call gives
// the emulated one, where a check for each lane makes it cost more than the others together.
inline std::vector<int64_t> TargetsToTry() {
  std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
#ifdef BITMAZE_CHECK_PADDING
  static int calls = 0;
  if (calls++ % 5 != 0 && targets.size() > 1) std::erase(targets, HWY_EMU128);
#endif
  return targets;
}

}  // namespace bitmaze
