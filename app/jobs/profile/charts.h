// The charts of the report, as inline SVG that the report's style sheet dresses.
#pragma once

#include <span>
#include <string>

#include "app/jobs/profile/profile.h"

namespace bitmaze {

// One line for each kernel, across the groups.
std::string TimeByGroupChart(const Profile& profile);

// These take the rows of one group, and list them from the fastest down.
std::string SpeedupChart(std::span<const ProfileRow> rows);
std::string WorkChart(std::span<const ProfileRow> rows);
std::string LatencyChart(std::span<const ProfileRow> rows);

}  // namespace bitmaze
