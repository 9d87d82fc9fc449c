#include "app/cli/threads.h"

#include <oneapi/tbb/global_control.h>

#include <optional>

namespace bitmaze {

Option ThreadsOption(int64_t& target) {
  return {"threads", "N", "how many threads work (default: every usable core)",
          [&target](std::string_view text) {
            constexpr int64_t kMostThreads = 1024;
            target = ParseNumber(text, 1, kMostThreads);
            // oneTBB's limit is the number of cores. It is process-wide, so the program sets it.
            static std::optional<tbb::global_control> limit;
            if (target > 1) limit.emplace(tbb::global_control::max_allowed_parallelism, target);
          }};
}

}  // namespace bitmaze
