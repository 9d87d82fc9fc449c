// The totals of a run, for people and for programs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/statistics.h"

namespace bitmaze {

struct RunSummary {
  std::string_view command;
  Statistics statistics;
  std::vector<std::string_view> tally_names;
  bool tallies_are_shares = false;
  std::vector<std::string> formats;  // Each with its convention.
  std::string graded_field;
  int64_t skipped_files = 0;
  int64_t wall_ns = 0;
  int threads = 0;
  bool finished = true;
};

// A few lines for stderr.
std::string SummaryText(const RunSummary& summary);

// The forms of --stats: one flat object, or a header and one row.
std::string StatsJson(const RunSummary& summary);
std::string StatsCsv(const RunSummary& summary);
// Only the keys that the totals determine.
std::string StatsJson(const Statistics& statistics);

// Three digits and a unit: "4.21 ms".
std::string DurationText(int64_t nanoseconds);
// "1,234,567".
std::string GroupedDigits(int64_t number);

}  // namespace bitmaze
