// Times kernels against each other on the same tasks.
//
// Tasks are gathered into a window of bounded size. For each size class in the window, every
// kernel makes one warm-up pass and then the timed ones, taking turns, so that a drift of the
// machine's speed falls on all alike. The answers of every pass are compared.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/arena.h"
#include "engine/clock.h"
#include "engine/profile/time_sample.h"
#include "engine/search/kernel.h"

namespace bitmaze {

// How long the calling thread has had a core.
int64_t ThreadCpuNs();

struct ProfileOptions {
  static constexpr int64_t kMostRepeats = 10000;

  std::vector<const Kernel*> kernels;  // At least one.
  int64_t repeats = 5;
  double timeout_seconds = 10;  // For each kernel in each size class, all passes together.
  // The clocks of whole passes, which tests replace. RunKernel times each maze.
  int64_t (*wall_ns)() = NowNs;
  int64_t (*cpu_ns)() = ThreadCpuNs;
};

// What one kernel did in one size class.
struct ProfileRow {
  // Of several that apply, the later one stands.
  enum class Status : uint8_t { kUnsupported, kOk, kTimeout, kLimit, kMismatch };
  static constexpr std::array<std::string_view, 5> kStatusNames = {"unsupported", "ok", "timeout",
                                                                   "limit", "mismatch"};

  std::string_view kernel;
  int64_t side = 0;  // The class has the grids of up to side x side cells that no smaller one has.
  Status status = Status::kUnsupported;
  int64_t mazes = 0;  // Those that it solved.
  int64_t cells = 0;
  int64_t total_ns = 0;  // The sum of each maze's median time.
  TimeSample times;      // Of each maze in each timed pass.
  // The same sum for this kernel and for the baseline, over the mazes that both solved.
  int64_t shared_ns = 0;
  int64_t baseline_ns = 0;
  Work work;  // In one pass over `work_mazes` mazes.
  int64_t work_mazes = 0;
  int64_t spent_ns = 0;  // Towards the time-out.
};

// The task's number counts calls of Add, from 0.
struct Disagreement {
  int64_t task;
  std::string_view kernel;
  int64_t length;
  std::string_view judge;
  int64_t judge_length;
};

class Profiler {
 public:
  // `on_disagreement` is called at most once for each task and kernel.
  Profiler(ProfileOptions options, std::function<void(const Disagreement&)> on_disagreement);

  // Copies the grid. True if that filled the window, and every task so far has been measured.
  bool Add(const Task& task);
  // The rows by size class, then in the order of the kernels, with sorted times.
  std::vector<ProfileRow> Finish();

  // What speed-ups refer to, and the judge of answers: `queue` if it runs, else the first kernel.
  std::string_view baseline() const { return options_.kernels[baseline_]->name; }
  // The share of the measuring time in which the thread was not running.
  double interrupted_share() const;

 private:
  class Trial;

  void MeasureWindow();

  ProfileOptions options_;
  std::function<void(const Disagreement&)> on_disagreement_;
  size_t baseline_ = 0;
  std::vector<std::unique_ptr<Search>> searches_;
  std::map<int64_t, std::vector<ProfileRow>> rows_by_side_;

  Arena arena_;
  std::vector<Task> window_;
  int64_t window_cells_ = 0;
  int64_t tasks_before_ = 0;
  int64_t wall_ns_ = 0;  // Of all trials.
  int64_t cpu_ns_ = 0;
};

}  // namespace bitmaze
