// The parts of a summary that only `check` has: pass@k, and the verdicts of each group.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/statistics.h"

namespace bitmaze {

// For some k, the chance that k of a maze's samples hold a right one, as a mean over the mazes.
std::vector<std::pair<int64_t, double>> PassAtK(const Statistics& statistics);

// "3 optimal (75.00%), 1 wrong (25.00%)".
std::string SharesText(std::span<const int64_t> tallies, std::span<const std::string_view> names);

// Lines for stderr.
std::string BreakdownText(const Statistics& statistics, std::span<const std::string_view> names);

// An object with the tallies of each group, by name.
std::string GroupsJson(const Statistics& statistics, std::span<const std::string_view> names);

}  // namespace bitmaze
