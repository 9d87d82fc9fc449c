// As it is loaded, the shared library of Highway up to 1.0.3 spends milliseconds on calibrating a
// timer for its own benchmarks, which nothing here calls. The dynamic linker prefers the program's
// definition of that function to the library's.
#include <cstdint>

#include "hwy/highway.h"

#if defined(__linux__) && defined(HWY_SHARED_DEFINE) && HWY_MAJOR == 1 && HWY_MINOR == 0 && \
    HWY_PATCH <= 3

namespace hwy::platform {

__attribute__((visibility("default"))) uint64_t TimerResolution() { return 1; }

}  // namespace hwy::platform

#endif
