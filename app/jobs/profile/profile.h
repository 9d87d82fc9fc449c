#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/jobs/profile/profile_plan.h"
#include "engine/profile/maze_features.h"
#include "engine/profile/profiler.h"
#include "io/read/settings.h"

namespace bitmaze {

// What the report draws of one maze.
struct MazeSample {
  MazeFeatures features;  // Only the first few of a group keep their frontier.
  int64_t levels = 0;
  std::vector<int64_t> median_ns;  // As in MazeTimes.
};

struct ProfileGroup {
  std::string name;
  uint64_t hash = 0;  // The sum of its mazes' hashes, so their order does not count.
  int64_t mazes = 0;
  std::vector<MazeSample> samples;  // A uniform choice of its mazes.
};

// The measurements, with what a reader needs to repeat them. It views its plan's plugins.
struct Profile {
  std::string_view baseline_name() const { return options.kernels[baseline]->name; }

  std::vector<ProfileRow> rows;
  std::map<int64_t, ProfileGroup> groups;      // By ProfileRow::group.
  std::vector<std::optional<Change>> changes;  // For each row; none without --compare.
  std::vector<std::string> inputs;
  ProfileOptions options;
  bool groups_by_source = false;
  size_t baseline = 0;
  std::string version, cpu, simd, compiler;
  int64_t mazes = 0;        // Given to the kernels; the next three were not.
  int64_t unreadable = 0;   // Invalid, or over a limit.
  int64_t blocked = 0;      // An end or the lever is on a wall.
  int64_t other_rules = 0;  // See Contest::Takes.
  int64_t disagreements = 0;
  double interrupted_share = 0;
};

struct ProfileHooks {
  // Gets whole lines about unreadable mazes and disagreements.
  std::function<void(std::string_view)> complain;
  // These may be null. The share of the work that is done is known once the input has ended.
  std::function<void(int64_t mazes, std::optional<double> share)> on_progress = {};
  std::function<void(const Profile&, const MazeTimes&, const MazeFeatures&)> on_maze = {};
  bool keeps_samples = false;
};

// Reads and measures on one thread, so that neither disturbs the other. The plan is settled.
// Throws UsageError or FileError.
Profile ProfileInputs(JobSpec& spec, const ProfilePlan& plan, const ProfileHooks& hooks);

// The rows of one group, in the order of the kernels.
using RowsOfGroup = std::span<const ProfileRow>;
std::vector<RowsOfGroup> SplitByGroup(const Profile& profile);

std::string SizeClassName(int64_t side);

// The most mazes that one of these kernels solved.
int64_t MazesIn(RowsOfGroup rows);

bool HasHardwareCounts(const Profile& profile);

// A sentence if the machine was too busy for the times to be trusted, or nothing.
std::string BusyWarning(const Profile& profile);

// "2 unreadable, 1 with an end on a wall", or nothing.
std::string LeftOutText(const Profile& profile);

}  // namespace bitmaze
