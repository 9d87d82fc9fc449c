#include "engine/profile/profiler.h"

#include <algorithm>
#include <ctime>
#include <utility>

#include "engine/clock.h"

namespace bitmaze {
namespace {

// Too much for a branch predictor to learn by heart, yet a pass takes under a second.
constexpr int64_t kWindowCells = int64_t{1} << 26;
constexpr int64_t kWindowTasks = int64_t{1} << 14;
constexpr int64_t kWindowTimings = int64_t{1} << 22;

int64_t SizeClassOf(const Grid& grid) {
  int64_t side = 8;
  while (side * side < grid.cells()) side *= 2;
  return side;
}

void Worsen(ProfileRow& row, ProfileRow::Status status) {
  row.status = std::max(row.status, status);
}

}  // namespace

int64_t ThreadCpuNs() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

// All passes over the window's tasks of one size class.
class Profiler::Trial {
 public:
  Trial(Profiler& profiler, std::span<const size_t> places, std::vector<ProfileRow>& rows)
      : profiler_(profiler),
        options_(profiler.options_),
        places_(places),
        rows_(rows),
        entries_(rows.size()),
        verdicts_(places.size()) {
    for (size_t kernel = 0; kernel < rows.size(); ++kernel) {
      Entry& entry = entries_[kernel];
      for (size_t maze = 0; maze < places.size(); ++maze) {
        const Task& task = profiler.window_[places[maze]];
        if (!options_.kernels[kernel]->accepts(task)) continue;
        entry.tasks.push_back(task);
        entry.mazes.push_back(maze);
      }
      entry.times.resize(entry.tasks.size() * passes());
      entry.solved.resize(entry.tasks.size());
      entry.disagreed.resize(entry.tasks.size());
    }
  }

  void Run() {
    for (size_t pass = 0; pass < passes(); ++pass) {
      for (size_t turn = 0; turn < rows_.size(); ++turn) {
        // The baseline opens the warm-up, so that its answers are the ones to meet.
        RunPass((profiler_.baseline_ + pass + turn) % rows_.size(), pass == 0);
      }
    }
    baseline_ns_.assign(places_.size(), 0);
    for (size_t turn = 0; turn < rows_.size(); ++turn) {
      Summarise((profiler_.baseline_ + turn) % rows_.size());
    }
  }

 private:
  // One kernel's part. Each vector follows `tasks`.
  struct Entry {
    std::vector<Task> tasks;     // Those that it accepts.
    std::vector<size_t> mazes;   // Places in `places_`.
    std::vector<int64_t> times;  // passes() for each task.
    std::vector<size_t> solved;  // How many of those are filled.
    std::vector<bool> disagreed;
  };

  // The first answer given for a maze.
  struct Verdict {
    std::string_view judge;
    int64_t length = 0;
  };

  size_t passes() const { return options_.repeats + 1; }

  void RunPass(size_t kernel, bool warm_up) {
    Entry& entry = entries_[kernel];
    ProfileRow& row = rows_[kernel];
    if (entry.tasks.empty()) return;
    Worsen(row, ProfileRow::Status::kOk);
    const int64_t left_ns = static_cast<int64_t>(options_.timeout_seconds * 1e9) - row.spent_ns;
    if (left_ns <= 0) {
      Worsen(row, ProfileRow::Status::kTimeout);
      return;
    }
    outcomes_.resize(entry.tasks.size());
    const int64_t began = options_.wall_ns();
    Meter meter(NowNs() + left_ns);
    RunKernel(*options_.kernels[kernel], *profiler_.searches_[kernel], entry.tasks, outcomes_,
              meter);
    row.spent_ns += options_.wall_ns() - began;

    bool whole = true;
    for (size_t i = 0; i < outcomes_.size(); ++i) {
      const Outcome& outcome = outcomes_[i];
      if (outcome.length == kGaveUp || outcome.length == kOutOfMemory) {
        const bool late = outcome.length == kGaveUp && meter.late();
        Worsen(row, late ? ProfileRow::Status::kTimeout : ProfileRow::Status::kLimit);
        whole = false;
      } else {
        entry.times[i * passes() + entry.solved[i]++] = outcome.time_ns;
        Judge(kernel, i, outcome.length);
      }
    }
    if (warm_up && whole) {
      row.work.rounds += meter.work().rounds;
      row.work.cells += meter.work().cells;
      row.work.words += meter.work().words;
      row.work_mazes += std::ssize(entry.tasks);
    }
  }

  void Judge(size_t kernel, size_t task, int64_t length) {
    Entry& entry = entries_[kernel];
    ProfileRow& row = rows_[kernel];
    Verdict& verdict = verdicts_[entry.mazes[task]];
    if (verdict.judge.empty()) verdict = {row.kernel, length};
    if (verdict.length == length || entry.disagreed[task]) return;
    entry.disagreed[task] = true;
    Worsen(row, ProfileRow::Status::kMismatch);
    const auto place = static_cast<int64_t>(places_[entry.mazes[task]]);
    profiler_.on_disagreement_(
        {profiler_.tasks_before_ + place, row.kernel, length, verdict.judge, verdict.length});
  }

  // The baseline comes first.
  void Summarise(size_t kernel) {
    Entry& entry = entries_[kernel];
    ProfileRow& row = rows_[kernel];
    for (size_t i = 0; i < entry.tasks.size(); ++i) {
      std::span<int64_t> times(&entry.times[i * passes()], entry.solved[i]);
      if (times.empty()) continue;
      if (times.size() > 1)
        times = times.subspan(1);  // The warm-up counts only if it is all there is.
      for (const int64_t ns : times) row.times.Add(ns);
      const int64_t median = MedianOf(times);
      ++row.mazes;
      row.cells += entry.tasks[i].grid.cells();
      row.total_ns += median;

      int64_t& baseline = baseline_ns_[entry.mazes[i]];
      if (kernel == profiler_.baseline_) baseline = median;
      if (baseline == 0) continue;
      row.shared_ns += median;
      row.baseline_ns += baseline;
    }
  }

  Profiler& profiler_;
  const ProfileOptions& options_;
  std::span<const size_t> places_;  // In the window.
  std::vector<ProfileRow>& rows_;
  std::vector<Entry> entries_;
  std::vector<Verdict> verdicts_;
  std::vector<Outcome> outcomes_;
  std::vector<int64_t> baseline_ns_;  // For each maze; 0 where the baseline did not solve it.
};

Profiler::Profiler(ProfileOptions options, std::function<void(const Disagreement&)> on_disagreement)
    : options_(std::move(options)), on_disagreement_(std::move(on_disagreement)) {
  for (const Kernel* kernel : options_.kernels) {
    if (kernel->name == "queue") baseline_ = searches_.size();
    searches_.push_back(kernel->make());
  }
}

bool Profiler::Add(const Task& task) {
  const std::span<const uint64_t> words(task.grid.words, task.grid.word_count());
  window_.push_back(task);
  window_.back().grid.words = arena_.Copy(words).data();
  window_cells_ += 64 * task.grid.word_count();
  const int64_t timings = std::ssize(window_) * std::ssize(searches_) * (options_.repeats + 1);
  if (window_cells_ < kWindowCells && std::ssize(window_) < kWindowTasks &&
      timings < kWindowTimings) {
    return false;
  }
  MeasureWindow();
  return true;
}

void Profiler::MeasureWindow() {
  std::map<int64_t, std::vector<size_t>> places_by_side;
  for (size_t place = 0; place < window_.size(); ++place) {
    places_by_side[SizeClassOf(window_[place].grid)].push_back(place);
  }
  for (const auto& [side, places] : places_by_side) {
    std::vector<ProfileRow>& rows = rows_by_side_[side];
    while (rows.size() < options_.kernels.size()) {
      rows.push_back({.kernel = options_.kernels[rows.size()]->name, .side = side});
    }
    const int64_t cpu_before = options_.cpu_ns();
    const int64_t began = options_.wall_ns();
    Trial(*this, places, rows).Run();
    wall_ns_ += options_.wall_ns() - began;
    cpu_ns_ += options_.cpu_ns() - cpu_before;
  }
  tasks_before_ += std::ssize(window_);
  window_.clear();
  window_cells_ = 0;
  arena_.Reset();
}

double Profiler::interrupted_share() const {
  if (wall_ns_ <= cpu_ns_) return 0;
  return static_cast<double>(wall_ns_ - cpu_ns_) / static_cast<double>(wall_ns_);
}

std::vector<ProfileRow> Profiler::Finish() {
  MeasureWindow();
  std::vector<ProfileRow> all;
  for (auto& [side, rows] : std::exchange(rows_by_side_, {})) {
    for (ProfileRow& row : rows) {
      row.times.Sort();
      all.push_back(std::move(row));
    }
  }
  return all;
}

}  // namespace bitmaze
