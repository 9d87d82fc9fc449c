// Statistics as checkpoints and Dask's parts store them. Those files must open in every later
// release, so the order and the sizes here never follow the struct. A new counter goes at the end
// of a part's list, and on an optional line of a checkpoint.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/statistics.h"

namespace bitmaze {

// Calls `group(name, numbers...)` for each group. `first_stages` come before the stages' times.
template <class SomeStatistics, class Group>
void ForEachStoredGroup(SomeStatistics& totals, const Group& group, auto&... first_stages) {
  static_assert(Histogram::kBuckets == 976, "stored buckets would change their meaning");
  auto& times = totals.solve_times;
  auto by_status = std::span(totals.by_status).template first<5>();
  auto tallies = std::span(totals.tallies).template first<8>();
  auto buckets = std::span(times.buckets);
  group("counts", by_status, tallies, totals.failures, totals.blocked_digit_mazes, totals.bytes);
  group("stages", first_stages..., totals.read_ns, totals.parse_ns, totals.solve_ns,
        totals.format_ns, totals.write_ns, totals.serial_ns);
  group("times", times.count, times.sum, times.min, times.max, buckets);
}

// Those numbers, as little-endian integers of 64 bits.
std::string EncodeStatistics(const Statistics& statistics);
// Throws UsageError if there are too few.
Statistics DecodeStatistics(std::string_view bytes);

}  // namespace bitmaze
