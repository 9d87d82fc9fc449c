// oneTBB follows the CPU affinity, but a cgroup's quota only from version 2022.3.
#include <oneapi/tbb/info.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

#include "engine/pipeline.h"

namespace bitmaze {
namespace {

// No quota reads as "max" or -1.
int CoresWithin(int cores, int64_t quota, int64_t period) {
  if (quota <= 0 || period <= 0) return cores;
  return static_cast<int>(std::min<int64_t>(cores, (quota + period - 1) / period));
}

std::string OwnControlGroup() {
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with("0::/")) return line.substr(3);
  }
  return "";
}

}  // namespace

int UsableCores() {
  int cores = tbb::info::default_concurrency();
  int64_t quota = 0;
  int64_t period = 0;
  std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
  std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  cores = CoresWithin(cores, quota, period);
  for (std::string group = OwnControlGroup();; group.resize(group.rfind('/'))) {
    if (std::ifstream("/sys/fs/cgroup" + group + "/cpu.max") >> quota >> period) {
      cores = CoresWithin(cores, quota, period);
    }
    if (group.empty()) return cores;
  }
}

}  // namespace bitmaze
