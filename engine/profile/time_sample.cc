#include "engine/profile/time_sample.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bitmaze {

void TimeSample::Add(int64_t ns) {
  if (++seen_ <= kCapacity) {
    values_.push_back(ns);
  } else if (const int64_t place = random_.Below(seen_); place < kCapacity) {
    values_[place] = ns;
  }
}

void TimeSample::Sort() { std::sort(values_.begin(), values_.end()); }

int64_t TimeSample::Quantile(double share) const {
  const double place = share * static_cast<double>(values_.size() - 1);
  const auto at = [&](double whole) {
    return static_cast<double>(values_[static_cast<size_t>(whole)]);
  };
  return std::llround(
      std::lerp(at(std::floor(place)), at(std::ceil(place)), place - std::floor(place)));
}

int64_t TimeSample::MedianAbsoluteDeviation() const {
  const int64_t median = Quantile(0.5);
  std::vector<int64_t> deviations = values_;
  for (int64_t& value : deviations) value = std::abs(value - median);
  return MedianOf(deviations);
}

int64_t MedianOf(std::span<int64_t> values) {
  std::sort(values.begin(), values.end());
  return std::midpoint(values[values.size() / 2], values[(values.size() - 1) / 2]);
}

}  // namespace bitmaze
