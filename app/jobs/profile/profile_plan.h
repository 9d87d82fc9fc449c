// The options of `profile`, for the command and for Python alike.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/jobs/job_spec.h"
#include "app/jobs/profile/comparison.h"
#include "app/jobs/profile/plugin.h"
#include "engine/profile/profiler.h"

namespace bitmaze {

struct ProfilePlan {
  // They write to this object.
  Options options();

  // Called once the options are applied: loads the plugins and the earlier profile, and chooses the
  // kernels. Throws UsageError or FileError.
  void Settle(const Settings& settings);

  ProfileOptions measuring = {.kernels = {}, .more_repeats = 20};
  bool groups_by_source = false;
  std::vector<std::string> kernel_names;
  std::vector<std::string> plugin_paths;
  std::string earlier_path;

  // From Settle.
  std::deque<Plugin> plugins;
  std::optional<EarlierProfile> earlier;
};

// The job and its rules, as options would give them: "path --moves 8".
std::string ContestText(const Contest& contest);

}  // namespace bitmaze
