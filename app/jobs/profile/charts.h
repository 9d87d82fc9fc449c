// The charts of the report, as inline SVG that the report's style sheet dresses.
#pragma once

#include <span>
#include <string>

#include "app/jobs/profile/profile.h"

namespace bitmaze {

// One line for each kernel, across the size classes.
std::string TimeBySizeChart(const Profile& profile);

// These take the rows of one size class, and list them from the fastest down.
std::string SpeedupChart(std::span<const ProfileRow> rows);
std::string LatencyChart(std::span<const ProfileRow> rows);

}  // namespace bitmaze
