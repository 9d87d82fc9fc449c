#include "engine/profile/hardware_counters.h"

#include <unistd.h>
#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>
#endif

namespace bitmaze {

// One pinned group: it counts all of the time, or else cannot be read.
HardwareCounters::HardwareCounters() {
#ifdef __linux__
  for (const uint64_t event : {PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS,
                               PERF_COUNT_HW_BRANCH_MISSES, PERF_COUNT_HW_CACHE_MISSES}) {
    perf_event_attr wanted = {};
    wanted.type = PERF_TYPE_HARDWARE;
    wanted.size = sizeof wanted;
    wanted.config = event;
    wanted.read_format = PERF_FORMAT_GROUP;
    wanted.pinned = files_.empty() ? 1 : 0;
    wanted.exclude_kernel = wanted.exclude_hv = 1;
    const auto file =
        static_cast<int>(syscall(SYS_perf_event_open, &wanted, 0, -1,
                                 files_.empty() ? -1 : files_[0], PERF_FLAG_FD_CLOEXEC));
    if (file < 0) return;
    files_.push_back(file);
  }
#endif
}

HardwareCounters::~HardwareCounters() {
  for (const int file : files_) close(file);
}

std::optional<HardwareCounters::Counts> HardwareCounters::Read() const {
  struct {
    uint64_t size;
    Counts counts;
  } group = {};
  if (files_.size() < group.counts.size() || read(files_[0], &group, sizeof group) != sizeof group)
    return std::nullopt;
  return group.counts;
}

}  // namespace bitmaze
