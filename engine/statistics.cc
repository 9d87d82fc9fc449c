#include "engine/statistics.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace bitmaze {

void Histogram::Merge(const Histogram& other) {
  if (other.count == 0) return;
  const int last = BucketOf(other.max);
  for (int i = BucketOf(other.min); i <= last; ++i) buckets[i] += other.buckets[i];
  count += other.count;
  sum += other.sum;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
}

int64_t Histogram::Quantile(double share) const {
  if (count == 0) return 0;
  auto left = static_cast<int64_t>(std::ceil(share * static_cast<double>(count)));
  for (int i = BucketOf(min); i < BucketOf(max); ++i) {
    left -= buckets[i];
    if (left > 0) continue;
    const int shift = std::max(i / 16 - 1, 0);
    const int64_t lowest = int64_t{i - 16 * shift} << shift;
    return std::max(min, lowest + (int64_t{1} << shift) / 2);
  }
  return max;
}

void Statistics::Merge(const Statistics& other) {
  for (size_t i = 0; i < by_status.size(); ++i) by_status[i] += other.by_status[i];
  for (size_t i = 0; i < tallies.size(); ++i) tallies[i] += other.tallies[i];
  failures += other.failures;
  blocked_digit_mazes += other.blocked_digit_mazes;
  bytes += other.bytes;
  read_ns += other.read_ns;
  parse_ns += other.parse_ns;
  solve_ns += other.solve_ns;
  format_ns += other.format_ns;
  write_ns += other.write_ns;
  serial_ns += other.serial_ns;
  solve_times.Merge(other.solve_times);
  for (const auto& [name, counts] : other.groups) {
    std::ranges::transform(groups[name], counts, groups[name].begin(), std::plus());
  }
  for (const auto& [outcome, mazes] : other.samples) samples[outcome] += mazes;
}

int64_t Statistics::records() const {
  return std::accumulate(by_status.begin(), by_status.end(), int64_t{0});
}

}  // namespace bitmaze
