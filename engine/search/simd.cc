#include "engine/search/simd.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "hwy/highway.h"

namespace bitmaze {

// Highway gives better targets lower bits.
void CapSimd(std::string_view name) {
  const std::string wanted = absl::EqualsIgnoreCase(ToAbsl(name), "avx512") ? "avx3" : Cat(name);
  std::string known;
  for (int64_t rest = HWY_TARGETS; rest != 0; rest &= rest - 1) {
    const int64_t target = rest & -rest;
    if (absl::EqualsIgnoreCase(hwy::TargetName(target), wanted)) {
      hwy::DisableTargets(target - 1);
      return;
    }
    known += Cat(known.empty() ? "" : ", ", absl::AsciiStrToLower(hwy::TargetName(target)));
  }
  throw UsageError(Cat("BITMAZE_SIMD is '", name, "'; this build has ", known));
}

std::string SimdTarget() {
  const int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
  // That call points the dispatch at the CPU's widest target, whatever CapSimd has disabled.
  hwy::GetChosenTarget().Update(usable);
  return absl::AsciiStrToLower(hwy::TargetName(usable & -usable));
}

}  // namespace bitmaze
