#pragma once

#include <cstdint>

#include "io/read/options.h"

namespace bitmaze {

// --threads, which may be more than there are cores. The target stays 0 if it is not given.
Option ThreadsOption(int64_t& target);

}  // namespace bitmaze
