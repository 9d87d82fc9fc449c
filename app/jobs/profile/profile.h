#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/profile/profiler.h"
#include "io/read/settings.h"

namespace bitmaze {

// The measurements, with what a reader needs to repeat them.
struct Profile {
  std::vector<ProfileRow> rows;
  std::vector<std::string> inputs;
  ProfileOptions options;
  std::string_view baseline;
  std::string version, cpu, simd, compiler;

  int64_t mazes = 0;        // Given to the kernels; the next three were not.
  int64_t unreadable = 0;   // Invalid, or over a limit.
  int64_t blocked = 0;      // An end or the lever is on a wall.
  int64_t other_rules = 0;  // See Query::IsPlain.
  int64_t disagreements = 0;
  double interrupted_share = 0;
};

// Reads and measures on one thread, so that neither disturbs the other. `complain` gets whole
// lines about unreadable mazes and disagreements. Throws UsageError or FileError.
Profile ProfileInputs(const std::vector<std::string>& inputs, const Settings& settings,
                      const ProfileOptions& options, const std::vector<std::string>& outputs,
                      const std::function<void(std::string_view)>& complain);

// The rows of one size class, in the order of the kernels.
using RowsOfClass = std::span<const ProfileRow>;
std::vector<RowsOfClass> SplitByClass(const Profile& profile);

// The most mazes that one of these kernels solved.
int64_t MazesIn(RowsOfClass rows);

// A sentence if the machine was too busy for the times to be trusted, or nothing.
std::string BusyWarning(const Profile& profile);

// "2 unreadable, 1 with an end on a wall", or nothing.
std::string LeftOutText(const Profile& profile);

}  // namespace bitmaze
