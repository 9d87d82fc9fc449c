#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "app/jobs/job_spec.h"

namespace bitmaze {

// The score of each reply to the spec's mazes, in order. It applies the spec's values, which may be
// those of GradingOptions too. Throws UsageError for a bad maze, or if the counts differ.
std::vector<float> Rewards(JobSpec& spec, std::span<const std::string_view> replies);

}  // namespace bitmaze
