#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace bitmaze {

// Sizes batches by the measured time of earlier ones, so that costly records come in small batches.
// Batches are the unit of threads, checkpoints and interrupts. Any thread may use it.
class BatchPace {
 public:
  int64_t records() const { return records_; }

  void Learn(int64_t records, int64_t took_ns) {
    constexpr int64_t kMomentNs = 50'000'000;
    constexpr int64_t kMost = int64_t{1} << 20;
    if (records == 0) return;
    const int64_t affordable = records * kMomentNs / std::max<int64_t>(took_ns, 1);
    const int64_t tried = std::max(records_.load(), std::min(32 * records, kMost));
    records_ = std::clamp<int64_t>(affordable, 1, tried);
  }

 private:
  std::atomic<int64_t> records_ = 1;
};

}  // namespace bitmaze
