#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace bitmaze {

// The CPU's own counts for the thread that makes it, in user code: cycles, instructions, branch
// misses and cache misses. Only Linux gives them, and many virtual machines and containers do not.
class HardwareCounters {
 public:
  using Counts = std::array<int64_t, 4>;

  HardwareCounters();
  HardwareCounters(const HardwareCounters&) = delete;
  HardwareCounters& operator=(const HardwareCounters&) = delete;
  ~HardwareCounters();

  // The totals so far. Empty if the system gives none, or has lent the counters to others.
  std::optional<Counts> Read() const;

 private:
  std::vector<int> files_;
};

}  // namespace bitmaze
