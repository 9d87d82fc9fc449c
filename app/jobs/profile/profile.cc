#include "app/jobs/profile/profile.h"

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "absl/strings/ascii.h"
#include "engine/answers/maze_hash.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/rules/rulebook.h"
#include "engine/search/simd.h"
#include "io/read/input_source.h"
#include "io/read/messages.h"
#include "io/read/pipes.h"
#include "io/read/record_visitor.h"

namespace bitmaze {
namespace {

std::string CpuName() {
#ifdef __APPLE__
  std::array<char, 256> brand{};
  size_t size = brand.size() - 1;
  if (sysctlbyname("machdep.cpu.brand_string", brand.data(), &size, nullptr, 0) == 0) {
    return brand.data();
  }
#endif
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (!line.starts_with("model name")) continue;
    return Cat(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
  }
  utsname system = {};  // Linux on Arm has no model name.
  return uname(&system) == 0 ? &system.machine[0] : "unknown";
}

std::string CompilerName() {
#ifdef __clang__
  return Cat("clang ", __clang_major__, ".", __clang_minor__, ".", __clang_patchlevel__);
#else
  return "g++ " __VERSION__;
#endif
}

// Passes on the records that kernels can solve, and keeps what the hooks ask for.
class ProfileFeed {
 public:
  ProfileFeed(Profile& profile, const ProfileHooks& hooks, Watch& watch)
      : profile_(profile), hooks_(hooks), watch_(watch), profiler_(profile.options, Listeners()) {}

  void Add(const Record& record) {
    watch_.Check();
    if (record.refusal != Refusal::kNone) {
      ++profile_.unreadable;
      hooks_.complain(ComplaintAbout(record, record.error));
    } else if (IsBlocked(record.grid, record.query)) {
      ++profile_.blocked;
    } else if (!profile_.options.contest.Takes(record)) {
      ++profile_.other_rules;
    } else {
      const Origin& origin = *record.origin;
      Record maze = record;
      const auto [source, is_new] =
          sources_.try_emplace(origin.source, origin, std::ssize(sources_));
      maze.origin = &source->second.first;
      const int64_t group =
          profile_.groups_by_source ? source->second.second : SizeClassOf(record.grid);
      if (auto& name = profile_.groups[group].name; name.empty())
        name = profile_.groups_by_source ? origin.source : SizeClassName(group);
      ++profile_.mazes;
      profile_.groups[group].hash += hasher_.Hash(record.grid, record.query, kExactHash).low;
      profiler_.Add(maze, group);
    }
  }

  void Finish() {
    has_all_ = true;
    profile_.rows = profiler_.Finish();
    profile_.interrupted_share = profiler_.interrupted_share();
  }

  size_t baseline() const { return profiler_.baseline(); }

 private:
  ProfileListeners Listeners() {
    ProfileListeners listeners = {
        .on_disagreement = [this](const Disagreement& found) { Report(found); }};
    if (hooks_.on_maze || hooks_.keeps_samples)
      listeners.on_maze = [this](const MazeTimes& times) { Note(times); };
    listeners.on_progress = [this](double mazes) {
      watch_.Check();
      if (!hooks_.on_progress) return;
      hooks_.on_progress(
          static_cast<int64_t>(mazes),
          has_all_ ? std::optional(mazes / static_cast<double>(profile_.mazes)) : std::nullopt);
    };
    return listeners;
  }

  void Report(const Disagreement& found) {
    constexpr int64_t kMostShown = 20;
    if (++profile_.disagreements > kMostShown) return;
    hooks_.complain(ComplaintAbout(
        found.maze, found.length == found.judge_length
                        ? Cat("kernels disagree: ", found.kernel, " and ", found.judge,
                              " differ in the ", NamesOf(profile_.options.contest.question.jobs))
                        : Cat("kernels disagree: ", found.kernel, " gives ", found.length, " and ",
                              found.judge, " gives ", found.judge_length)));
  }

  void Note(const MazeTimes& times) {
    constexpr int64_t kSamples = 150;
    constexpr int64_t kFrontiers = 3;
    ProfileGroup& group = profile_.groups[times.group];
    const int64_t place = ++group.mazes <= kSamples ? group.mazes - 1 : random_.Below(group.mazes);
    const bool is_kept = hooks_.keeps_samples && place < kSamples;
    if (!is_kept && !hooks_.on_maze) return;
    MazeFeatures features = FeaturesOf(times.maze, survey_);
    if (hooks_.on_maze) hooks_.on_maze(profile_, times, features);
    if (!is_kept) return;
    const int64_t levels = std::ssize(features.frontier);
    if (place >= kFrontiers) features.frontier = std::vector<int32_t>();
    group.samples.resize(std::min(group.mazes, kSamples));
    group.samples[place] = {std::move(features), levels, times.median_ns};
  }

  Profile& profile_;
  const ProfileHooks& hooks_;
  Watch& watch_;
  Profiler profiler_;
  std::map<std::string, std::pair<Origin, int64_t>> sources_;  // Each with its number.
  bool has_all_ = false;
  MazeHasher hasher_;
  Survey survey_;
  MazeRandom random_{0, 0};
};

Profile MeasureOnce(JobSpec& spec, const ProfilePlan& plan, const ProfileHooks& hooks) {
  Profile profile = {.inputs = spec.inputs.paths,
                     .options = plan.measuring,
                     .groups_by_source = plan.groups_by_source,
                     .cpu = CpuName(),
                     .simd = SimdTarget(),
                     .compiler = CompilerName()};
  spec.watch.Run(1, /*checks=*/true, [&](const PipelineOptions& pipeline) {
    ProfileFeed feed(profile, hooks, spec.watch);
    profile.baseline = feed.baseline();
    VisitRecords(*spec.Open(spec.FindPart(pipeline)), /*threads=*/1,
                 [&](const Record& record) { feed.Add(record); });
    feed.Finish();
  });
  if (profile.mazes == 0 && profile.other_rules > 0) {
    throw UsageError(
        "nothing to profile: kernels take one start, one goal and at most one lever, or none with "
        "--break. "
        "Where the input has rules of its own, as a scenario does, give them with --moves or "
        "--break");
  }
  return profile;
}

// True if a row may be slower.
bool Compare(const EarlierProfile& earlier, Profile& profile) {
  profile.changes.clear();
  bool is_suspect = false;
  for (const ProfileRow& row : profile.rows) {
    const std::optional<Change>& change =
        profile.changes.emplace_back(row.kernel == profile.baseline_name()
                                         ? std::nullopt
                                         : earlier.ChangeOf(row, profile.groups[row.group].name,
                                                            profile.groups[row.group].hash));
    is_suspect |= change && change->may_be_slower;
  }
  return is_suspect;
}

}  // namespace

// A busy spell of the machine can outlast a whole profile. So one that seems slower is measured
// again, and each row keeps its fastest measurement.
Profile ProfileInputs(JobSpec& spec, const ProfilePlan& plan, const ProfileHooks& hooks) {
  constexpr int kMostRetries = 5;
  constexpr int64_t kPatienceNs = 30'000'000'000;
  const int64_t began = NowNs();
  Profile profile = MeasureOnce(spec, plan, hooks);
  const bool comes_once = spec.inputs.tables_come_once || ComesOnlyOnce(spec.settings.queries) ||
                          std::ranges::any_of(spec.inputs.paths, ComesOnlyOnce);
  for (int retries = 0; plan.earlier && Compare(*plan.earlier, profile); ++retries) {
    if (comes_once || retries == kMostRetries || (retries > 0 && NowNs() - began > kPatienceNs))
      break;
    Profile again = MeasureOnce(
        spec, plan, {.complain = [](std::string_view) {}, .on_progress = hooks.on_progress});
    for (size_t i = 0; i < std::min(profile.rows.size(), again.rows.size()); ++i) {
      ProfileRow &row = profile.rows[i], &other = again.rows[i];
      if (other.status == row.status && other.mazes == row.mazes &&
          other.best_ns[0] < row.best_ns[0])
        row = std::move(other);
    }
  }
  return profile;
}

std::string SizeClassName(int64_t side) { return Cat("<=", side, "x", side); }

std::vector<RowsOfGroup> SplitByGroup(const Profile& profile) {
  std::vector<RowsOfGroup> groups;
  const size_t kernels = profile.options.kernels.size();
  for (size_t first = 0; first < profile.rows.size(); first += kernels) {
    groups.emplace_back(&profile.rows[first], kernels);
  }
  return groups;
}

int64_t MazesIn(RowsOfGroup rows) {
  return std::ranges::max_element(rows, {}, &ProfileRow::mazes)->mazes;
}

bool HasHardwareCounts(const Profile& profile) {
  return std::ranges::any_of(profile.rows,
                             [](const ProfileRow& row) { return row.counted_mazes > 0; });
}

std::string BusyWarning(const Profile& profile) {
  constexpr double kHarmlessShare = 0.05;
  if (profile.interrupted_share <= kHarmlessShare) return "";
  return Cat("other work held the core for ", std::lround(100 * profile.interrupted_share),
             "% of the time, so these figures are doubtful; measure on a quiet machine");
}

std::string LeftOutText(const Profile& profile) {
  std::string text;
  const auto add = [&](int64_t count, std::string_view what) {
    if (count > 0) text += Cat(text.empty() ? "" : ", ", count, " ", what);
  };
  add(profile.unreadable, "unreadable");
  add(profile.blocked, "with an end on a wall");
  add(profile.other_rules, "with rules that kernels do not take");
  return text;
}

}  // namespace bitmaze
