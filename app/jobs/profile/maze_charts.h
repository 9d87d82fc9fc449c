// The charts of the report that are about the mazes, and drawn from the groups' samples.
#pragma once

#include <span>
#include <string>

#include "app/jobs/profile/profile.h"

namespace bitmaze {

// The frontier's size at each level, in a few mazes.
std::string FrontierChart(const ProfileGroup& group);

struct FeatureAxis {
  const char* name;
  double (*of)(const MazeSample&);
};

std::span<const FeatureAxis> FeatureAxes();

// A dot for each maze and each of these kernels: its speed-up against the feature.
std::string FeatureChart(const Profile& profile, const FeatureAxis& feature,
                         std::span<const size_t> kernels);

}  // namespace bitmaze
