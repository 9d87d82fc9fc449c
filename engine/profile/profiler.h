// Times kernels against each other on the same mazes.
//
// Mazes are gathered into a window of bounded size. For each group in the window, every kernel
// makes one warm-up pass and then the timed ones, taking turns, so that a drift of the machine's
// speed falls on all alike. The answers of every pass are compared.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/arena.h"
#include "engine/clock.h"
#include "engine/maps/shared_map.h"
#include "engine/profile/contestant.h"
#include "engine/profile/time_sample.h"

namespace bitmaze {

// How long the calling thread has had a core.
int64_t ThreadCpuNs();

// The class has the grids of up to side x side cells that no smaller one has.
int64_t SizeClassOf(const Grid& grid);

struct ProfileOptions {
  static constexpr int64_t kMostRepeats = 10000;

  std::vector<const Kernel*> kernels;  // At least one. All have the contest's skill.
  // For the kernels that are not in the table, and so have no `make`.
  std::map<const Kernel*, std::function<std::unique_ptr<Search>()>> makers = {};
  Contest contest = {};
  std::string baseline = {};  // One of the kernels. Empty: the judge.
  int64_t repeats = 5;
  int64_t more_repeats = 0;  // Up to so many follow, while a group has taken less than two seconds.
  double timeout_seconds = 10;    // For each kernel in each group, all passes together.
  bool counts_each_maze = false;  // One more pass then gives each maze's own work.

  // The clocks of whole passes, which tests replace. The contestants time each maze.
  int64_t (*wall_ns)() = NowNs;
  int64_t (*cpu_ns)() = ThreadCpuNs;
};

// What one kernel did in one group.
struct ProfileRow {
  // Of several that apply, the later one stands.
  enum class Status : uint8_t { kUnsupported, kOk, kTimeout, kLimit, kMismatch };
  static constexpr std::array<std::string_view, 5> kStatusNames = {"unsupported", "ok", "timeout",
                                                                   "limit", "mismatch"};

  // The standard error of the speed-up's logarithm, as far as the passes show it.
  std::optional<double> Noise() const;

  std::string_view kernel;
  int64_t group = 0;
  int64_t side = 0;  // The size class of the group's largest maze.
  Status status = Status::kUnsupported;
  int64_t mazes = 0;  // Those that it solved.
  int64_t cells = 0;
  int64_t total_ns = 0;  // The sum of each maze's median time.
  TimeSample times;      // Of each maze in each timed pass.
  // The same sum for this kernel and for the baseline, over the mazes that both solved.
  int64_t shared_ns = 0;
  int64_t baseline_ns = 0;
  // Of each maze's least time, for this kernel and for the baseline. Other work on the machine
  // disturbs these least.
  std::array<int64_t, 2> best_ns = {};
  // The two sums in each timed pass, over the mazes that both solved in it.
  std::vector<std::array<int64_t, 2>> pass_ns;
  Work work;  // In one pass over `work_mazes` mazes.
  int64_t work_mazes = 0;
  HardwareCounters::Counts counts = {};  // In timed passes, over `counted_mazes` searches.
  int64_t counted_mazes = 0;
  int64_t spent_ns = 0;  // Towards the time-out.
};

struct Disagreement {
  const Record& maze;
  std::string_view kernel;
  int64_t length;
  std::string_view judge;
  int64_t judge_length;  // Where the two are the same, the rest of the answers differ.
};

// What each kernel took for one maze, in the order of the kernels.
struct MazeTimes {
  const Record& maze;
  int64_t group;
  std::vector<int64_t> median_ns;  // 0 where the kernel did not solve it.
  std::vector<Work> work;          // Empty unless `counts_each_maze`.
};

// Each may be null.
struct ProfileListeners {
  std::function<void(const Disagreement&)> on_disagreement;  // Once for each maze and kernel.
  std::function<void(const MazeTimes&)> on_maze = {};        // In the order of Add.
  // Between passes: how many mazes' worth of the measuring is done.
  std::function<void(double)> on_progress = {};
};

// One thread makes it and uses it.
class Profiler {
 public:
  Profiler(ProfileOptions options, ProfileListeners listeners);

  // Copies the maze, which the contest takes. Its origin must outlive the measuring.
  void Add(const Record& maze, int64_t group = 0);

  // The rows by group, then in the order of the kernels, with sorted times.
  std::vector<ProfileRow> Finish();

  // The place of the kernel that speed-ups refer to.
  size_t baseline() const { return baseline_; }
  // The share of the measuring time in which the thread was not running.
  double interrupted_share() const;

 private:
  class Trial;

  void MeasureWindow();

  ProfileOptions options_;
  ProfileListeners listeners_;
  size_t judge_ = 0;  // Of answers: `queue` if it runs, else the first kernel.
  size_t baseline_ = 0;
  HardwareCounters counters_;
  std::vector<std::unique_ptr<Contestant>> contestants_;
  std::map<int64_t, std::vector<ProfileRow>> rows_by_group_;

  Arena arena_;
  std::deque<SharedMap> maps_;
  std::vector<Record> window_;
  std::vector<int64_t> groups_;
  int64_t window_cells_ = 0;
  double mazes_done_ = 0;
  int64_t wall_ns_ = 0;  // Of all trials.
  int64_t cpu_ns_ = 0;
};

}  // namespace bitmaze
