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
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/search/simd.h"
#include "io/read/input_source.h"
#include "io/read/messages.h"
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

// Passes on the records that kernels can solve, and remembers where they came from.
class ProfileFeed {
 public:
  ProfileFeed(Profile& profile, const std::function<void(std::string_view)>& complain)
      : profile_(profile),
        complain_(complain),
        profiler_(profile.options, [this](const Disagreement& found) { Report(found); }) {}

  void Add(const Record& record) {
    const Query& query = record.query;
    if (record.refusal != Refusal::kNone) {
      ++profile_.unreadable;
      complain_(ComplaintAbout(record, record.error));
      return;
    }
    if (!query.IsPlain()) {
      ++profile_.other_rules;
      return;
    }
    const Task task = {record.grid, query.starts[0], query.goals[0],
                       query.levers.empty() ? kNoCell : query.levers[0]};
    if (!task.grid.IsOpen(task.start) || !task.grid.IsOpen(task.goal) ||
        (task.has_lever() && !task.grid.IsOpen(task.lever))) {
      ++profile_.blocked;
      return;
    }
    if (origins_.empty() || origins_.back().file != record.origin->file) {
      origins_.push_back(*record.origin);
    }
    places_.push_back({origins_.size() - 1, record.index, record.line});
    ++profile_.mazes;
    if (profiler_.Add(task)) {
      origins_.clear();
      places_.clear();
    }
  }

  void Finish() {
    profile_.rows = profiler_.Finish();
    profile_.baseline = profiler_.baseline();
    profile_.interrupted_share = profiler_.interrupted_share();
  }

 private:
  struct Place {
    size_t origin;
    int64_t index;
    int64_t line;
  };

  void Report(const Disagreement& found) {
    constexpr int64_t kMostShown = 20;
    if (++profile_.disagreements > kMostShown) return;
    const Place& place = places_[found.task - (profile_.mazes - std::ssize(places_))];
    complain_(ComplaintAbout(
        {.origin = &origins_[place.origin], .index = place.index, .line = place.line},
        Cat("kernels disagree: ", found.kernel, " gives ", found.length, " and ", found.judge,
            " gives ", found.judge_length)));
  }

  Profile& profile_;
  const std::function<void(std::string_view)>& complain_;
  Profiler profiler_;
  std::vector<Origin> origins_;  // These two cover the profiler's window.
  std::vector<Place> places_;
};

}  // namespace

Profile ProfileInputs(const std::vector<std::string>& inputs, const Settings& settings,
                      const ProfileOptions& options, const std::vector<std::string>& outputs,
                      const std::function<void(std::string_view)>& complain) {
  Profile profile = {.inputs = inputs,
                     .options = options,
                     .cpu = CpuName(),
                     .simd = SimdTarget(),
                     .compiler = CompilerName()};
  ProfileFeed feed(profile, complain);
  VisitRecords(*InputSource::OfPaths(inputs, settings, {}, outputs), /*threads=*/1,
               [&](const Record& record) { feed.Add(record); });
  feed.Finish();
  if (profile.mazes == 0 && profile.other_rules > 0) {
    throw UsageError(
        "nothing to profile: kernels take one start, one goal, at most one lever and --moves 4, "
        "without --break or --keys");
  }
  return profile;
}

std::vector<RowsOfClass> SplitByClass(const Profile& profile) {
  std::vector<RowsOfClass> classes;
  const size_t kernels = profile.options.kernels.size();
  for (size_t first = 0; first < profile.rows.size(); first += kernels) {
    classes.emplace_back(&profile.rows[first], kernels);
  }
  return classes;
}

int64_t MazesIn(RowsOfClass rows) {
  return std::ranges::max_element(rows, {}, &ProfileRow::mazes)->mazes;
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
