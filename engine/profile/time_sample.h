#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/generate/random.h"

namespace bitmaze {

// Durations in bounded memory: all of them up to kCapacity, then a uniform sample of that many.
class TimeSample {
 public:
  static constexpr int64_t kCapacity = 1 << 16;

  void Add(int64_t ns);
  void Sort();

  // These need a sorted sample that is not empty.
  int64_t Quantile(double share) const;
  int64_t MedianAbsoluteDeviation() const;

  std::span<const int64_t> values() const { return values_; }

 private:
  std::vector<int64_t> values_;
  int64_t seen_ = 0;
  MazeRandom random_{0, 0};
};

// Reorders the values, of which there is at least one.
int64_t MedianOf(std::span<int64_t> values);

}  // namespace bitmaze
