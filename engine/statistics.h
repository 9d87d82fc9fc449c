#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <map>
#include <string>

#include "engine/result.h"

namespace bitmaze {

// Durations in buckets at most 1/16 of their value wide. The count, sum and extremes are exact.
struct Histogram {
  static constexpr int kBuckets = 16 * 61;

  static constexpr int BucketOf(int64_t value) {
    const int shift = static_cast<int>(std::bit_width(static_cast<uint64_t>(value) | 16)) - 5;
    return 16 * shift + static_cast<int>(value >> shift);
  }

  // The value must not be negative.
  void Add(int64_t value) {
    ++buckets[BucketOf(value)];
    ++count;
    sum += value;
    min = value < min ? value : min;
    max = value > max ? value : max;
  }
  void Merge(const Histogram& other);
  // The middle of the bucket that holds this share of the values; 0 if there are none.
  int64_t Quantile(double share) const;

  int64_t count = 0;
  int64_t sum = 0;
  int64_t min = std::numeric_limits<int64_t>::max();
  int64_t max = 0;
  std::array<int64_t, kBuckets> buckets{};
};

// The totals of a batch, a run, or several shards.
struct Statistics {
  static constexpr int kTallies = 8;

  void Merge(const Statistics& other);
  int64_t records() const;
  int64_t count(Status status) const { return by_status[static_cast<int>(status)]; }

  std::array<int64_t, kStatusNames.size()> by_status{};
  std::array<int64_t, kTallies> tallies{};  // A job's own counts, such as verdicts.
  int64_t failures = 0;                     // Anything else that makes the exit code 1.
  int64_t blocked_digit_mazes = 0;          // Blocked, with Record::wall_digit_assumed.
  int64_t bytes = 0;
  // Summed over the threads.
  int64_t read_ns = 0;
  int64_t parse_ns = 0;
  int64_t solve_ns = 0;
  int64_t format_ns = 0;
  int64_t write_ns = 0;
  int64_t serial_ns = 0;  // In the stages that run one at a time, without reading and writing.
  Histogram solve_times;

  std::map<std::string, std::array<int64_t, kTallies>> groups;  // The tallies, by some value.
  // How many mazes had so many submitted answers, and so many right ones among them.
  std::map<std::array<int64_t, 2>, int64_t> samples;
};

}  // namespace bitmaze
