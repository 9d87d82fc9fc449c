#include "engine/profile/profiler.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>
#include <utility>

namespace bitmaze {
namespace {

// Too much for a branch predictor to learn by heart, yet a pass takes under a second.
constexpr int64_t kWindowCells = int64_t{1} << 26;
constexpr int64_t kWindowMazes = int64_t{1} << 14;
constexpr int64_t kWindowTimings = int64_t{1} << 22;

void Worsen(ProfileRow& row, ProfileRow::Status status) {
  row.status = std::max(row.status, status);
}

}  // namespace

int64_t ThreadCpuNs() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

int64_t SizeClassOf(const Grid& grid) {
  int64_t side = 8;
  while (side * side < grid.cells()) side *= 2;
  return side;
}

// From the median deviation, since the speed-up comes from medians too and ignores a stray pass.
std::optional<double> ProfileRow::Noise() const {
  constexpr double kScale = 1e6;
  constexpr double kErrorOfMedian = 1.4826 * 1.2533;  // For each median deviation, in a normal law.
  TimeSample logs;
  for (const auto [own, baseline] : pass_ns) {
    if (own > 0)
      logs.Add(std::llround(kScale *
                            std::log(static_cast<double>(own) / static_cast<double>(baseline))));
  }
  if (logs.values().size() < 3) return std::nullopt;
  logs.Sort();
  return kErrorOfMedian * static_cast<double>(logs.MedianAbsoluteDeviation()) / kScale /
         std::sqrt(logs.values().size());
}

// All passes over the window's mazes of one group.
class Profiler::Trial {
 public:
  // `mazes` are what the listeners will be told.
  Trial(Profiler& profiler, std::span<MazeTimes* const> mazes, std::vector<ProfileRow>& rows)
      : profiler_(profiler),
        options_(profiler.options_),
        mazes_(mazes),
        rows_(rows),
        entries_(rows.size()),
        verdicts_(mazes.size()) {
    for (size_t kernel = 0; kernel < rows.size(); ++kernel) {
      Entry& entry = entries_[kernel];
      for (size_t place = 0; place < mazes.size(); ++place) {
        rows[kernel].side = std::max(rows[kernel].side, SizeClassOf(mazes[place]->maze.grid));
        if (!profiler.contestants_[kernel]->Accepts(mazes[place]->maze)) continue;
        entry.records.push_back(mazes[place]->maze);
        entry.places.push_back(place);
      }
      entry.times.resize(mazes.size() * passes());
      entry.solved.resize(mazes.size());
      entry.disagreed.resize(mazes.size());
    }
  }

  void Run() {
    const auto least = static_cast<size_t>(options_.repeats) + 1;
    const int64_t until = options_.wall_ns() +
                          static_cast<int64_t>(std::min(2.0, options_.timeout_seconds / 2) * 1e9);
    for (size_t pass = 0; pass < least || (pass < passes() && options_.wall_ns() < until); ++pass) {
      for (size_t turn = 0; turn < rows_.size(); ++turn) {
        // The judge opens the warm-up, so that its answers are the ones to meet.
        RunPass((profiler_.judge_ + pass + turn) % rows_.size(), pass == 0);
        if (pass < least)
          profiler_.mazes_done_ +=
              static_cast<double>(mazes_.size()) / static_cast<double>(least * rows_.size());
        if (profiler_.listeners_.on_progress)
          profiler_.listeners_.on_progress(profiler_.mazes_done_);
      }
    }
    for (size_t turn = 0; turn < rows_.size(); ++turn)
      Summarise((profiler_.baseline_ + turn) % rows_.size());
  }

 private:
  // One kernel's part.
  struct Entry {
    std::vector<Record> records;  // Those that it accepts, and their places among the mazes.
    std::vector<size_t> places;
    std::vector<int64_t> times;  // passes() for each maze.
    std::vector<size_t> solved;  // How many of those are filled.
    std::vector<bool> disagreed;
  };

  // The first answer given for a maze.
  struct FirstAnswer {
    std::string_view judge;
    TimedAnswer answer;
  };

  // At most, with the warm-up.
  size_t passes() const { return options_.repeats + options_.more_repeats + 1; }

  void RunPass(size_t kernel, bool warm_up) {
    Entry& entry = entries_[kernel];
    ProfileRow& row = rows_[kernel];
    Contestant& contestant = *profiler_.contestants_[kernel];
    if (entry.records.empty()) return;
    Worsen(row, ProfileRow::Status::kOk);
    const int64_t left_ns = static_cast<int64_t>(options_.timeout_seconds * 1e9) - row.spent_ns;
    if (left_ns <= 0) return Worsen(row, ProfileRow::Status::kTimeout);
    answers_.resize(entry.records.size());
    contestant.TakeCounts();
    const int64_t began = options_.wall_ns();
    Meter meter(NowNs() + left_ns);
    contestant.Run(entry.records, answers_, meter);
    row.spent_ns += options_.wall_ns() - began;

    bool whole = true;
    for (size_t i = 0; i < answers_.size(); ++i) {
      const TimedAnswer& answer = answers_[i];
      const size_t place = entry.places[i];
      if (answer.length < kNoRoute) {
        const bool late = answer.length == kGaveUp && meter.late();
        if (late || answer.length == kOutOfMemory)
          Worsen(row, late ? ProfileRow::Status::kTimeout : ProfileRow::Status::kLimit);
        whole &= answer.length == kGaveUp && !late;
      } else {
        entry.times[place * passes() + entry.solved[place]++] = answer.time_ns;
        Judge(kernel, place, answer);
      }
    }
    if (!whole) return;
    if (warm_up) return KeepSolved(kernel, meter.work());
    if (const auto counts = contestant.TakeCounts()) {
      for (size_t i = 0; i < counts->size(); ++i) row.counts[i] += (*counts)[i];
      row.counted_mazes += std::ssize(answers_);
    }
  }

  // After the warm-up. A kernel may find only by trying that a maze does not suit it; the timed
  // passes leave those out.
  void KeepSolved(size_t kernel, Work work) {
    Entry& entry = entries_[kernel];
    ProfileRow& row = rows_[kernel];
    const size_t tried = entry.places.size();
    std::erase_if(entry.places, [&](size_t place) { return entry.solved[place] == 0; });
    entry.records.clear();
    for (const size_t place : entry.places) entry.records.push_back(mazes_[place]->maze);
    if (entry.places.empty() && row.mazes == 0 && row.status == ProfileRow::Status::kOk)
      row.status = ProfileRow::Status::kUnsupported;
    if (options_.contest.needs_solver()) return;
    Meter sum;
    if (entry.places.size() == tried) sum.Add(work);
    for (size_t i = 0;
         i < entry.places.size() && (options_.counts_each_maze || entry.places.size() < tried);
         ++i) {
      Meter meter;
      profiler_.contestants_[kernel]->Run({&entry.records[i], 1}, {answers_.data(), 1}, meter);
      if (options_.counts_each_maze) mazes_[entry.places[i]]->work[kernel] = meter.work();
      if (entry.places.size() < tried) sum.Add(meter.work());
    }
    sum.Add(row.work);
    row.work = sum.work();
    row.work_mazes += std::ssize(entry.places);
  }

  void Judge(size_t kernel, size_t place, const TimedAnswer& answer) {
    FirstAnswer& first = verdicts_[place];
    if (first.judge.empty()) first = {rows_[kernel].kernel, answer};
    if ((first.answer.length == answer.length && first.answer.digest == answer.digest) ||
        entries_[kernel].disagreed[place])
      return;
    entries_[kernel].disagreed[place] = true;
    Worsen(rows_[kernel], ProfileRow::Status::kMismatch);
    if (const auto& tell = profiler_.listeners_.on_disagreement) {
      tell({mazes_[place]->maze, rows_[kernel].kernel, answer.length, first.judge,
            first.answer.length});
    }
  }

  // The warm-up counts only if it is all there is.
  std::span<const int64_t> TimesOf(const Entry& entry, size_t place) const {
    const auto all = std::span(entry.times).subspan(place * passes(), entry.solved[place]);
    return all.subspan(all.size() > 1 ? 1 : 0);
  }

  // The baseline comes first.
  void Summarise(size_t kernel) {
    const Entry& entry = entries_[kernel];
    const Entry& baseline = entries_[profiler_.baseline_];
    ProfileRow& row = rows_[kernel];
    row.pass_ns.resize(passes() - 1);
    std::vector<int64_t> times;
    for (const size_t place : entry.places) {
      const size_t first = place * passes(), solved = entry.solved[place];
      if (solved == 0) continue;
      times.assign(TimesOf(entry, place).begin(), TimesOf(entry, place).end());
      for (const int64_t ns : times) row.times.Add(ns);
      const int64_t median = mazes_[place]->median_ns[kernel] = MedianOf(times);
      ++row.mazes;
      row.cells += mazes_[place]->maze.grid.cells();
      row.total_ns += median;
      if (baseline.solved[place] == 0) continue;
      row.shared_ns += median;
      row.best_ns[0] += std::ranges::min(TimesOf(entry, place));
      row.best_ns[1] += std::ranges::min(TimesOf(baseline, place));
      row.baseline_ns += mazes_[place]->median_ns[profiler_.baseline_];
      for (size_t pass = 1; pass < std::min(solved, baseline.solved[place]); ++pass) {
        row.pass_ns[pass - 1][0] += entry.times[first + pass];
        row.pass_ns[pass - 1][1] += baseline.times[first + pass];
      }
    }
  }

  Profiler& profiler_;
  const ProfileOptions& options_;
  std::span<MazeTimes* const> mazes_;
  std::vector<ProfileRow>& rows_;
  std::vector<Entry> entries_;
  std::vector<FirstAnswer> verdicts_;
  std::vector<TimedAnswer> answers_;
};

Profiler::Profiler(ProfileOptions options, ProfileListeners listeners)
    : options_(std::move(options)), listeners_(std::move(listeners)) {
  const auto place_of = [&](std::string_view name, size_t otherwise) {
    const auto found = std::ranges::find(options_.kernels, name, &Kernel::name);
    return found == options_.kernels.end() ? otherwise
                                           : static_cast<size_t>(found - options_.kernels.begin());
  };
  judge_ = place_of("queue", 0);
  baseline_ = place_of(options_.baseline, judge_);
  for (const Kernel* kernel : options_.kernels) {
    std::unique_ptr<Search> search;
    if (!options_.contest.needs_solver())
      search = kernel->make != nullptr ? kernel->make() : options_.makers.at(kernel)();
    contestants_.push_back(Contestant::Of(*kernel, std::move(search), options_.contest, counters_));
  }
}

void Profiler::Add(const Record& maze, int64_t group) {
  const std::span<const uint64_t> words(maze.grid.words, maze.grid.word_count());
  Record copy = {.grid = maze.grid,
                 .query = maze.query,
                 .origin = maze.origin,
                 .index = maze.index,
                 .line = maze.line};
  for (auto* cells : {&copy.query.starts, &copy.query.goals, &copy.query.levers})
    *cells = arena_.Copy(*cells);
  for (auto* letters : {&copy.query.keys, &copy.query.doors}) *letters = arena_.Copy(*letters);
  // Queries on one map share it, and what the searches for maps prepare on it.
  const Record* const last = window_.empty() ? nullptr : &window_.back();
  const bool is_map = maze.shared != nullptr && options_.contest.needs_solver();
  if (is_map && last != nullptr && last->shared != nullptr && last->grid.cols == maze.grid.cols &&
      std::ranges::equal(words, std::span(last->grid.words, last->grid.word_count()))) {
    copy.grid = last->grid;
    copy.shared = last->shared;
  } else {
    copy.grid.words = arena_.Copy(words).data();
    if (is_map) copy.shared = &maps_.emplace_back(copy.grid);
    window_cells_ += 64 * maze.grid.word_count();
  }
  window_.push_back(copy);
  groups_.push_back(group);
  const int64_t timings = std::ssize(window_) * std::ssize(contestants_) *
                          (options_.repeats + options_.more_repeats + 1);
  if (window_cells_ >= kWindowCells || std::ssize(window_) >= kWindowMazes ||
      timings >= kWindowTimings)
    MeasureWindow();
}

void Profiler::MeasureWindow() {
  const size_t kernels = contestants_.size();
  std::deque<MazeTimes> mazes;
  std::map<int64_t, std::vector<MazeTimes*>> mazes_by_group;
  for (size_t i = 0; i < window_.size(); ++i) {
    mazes.push_back({window_[i], groups_[i], std::vector<int64_t>(kernels),
                     std::vector<Work>(options_.counts_each_maze ? kernels : 0)});
    mazes_by_group[groups_[i]].push_back(&mazes.back());
  }
  for (const auto& [group, members] : mazes_by_group) {
    std::vector<ProfileRow>& rows = rows_by_group_[group];
    while (rows.size() < kernels)
      rows.push_back({.kernel = options_.kernels[rows.size()]->name, .group = group});
    const int64_t cpu_before = options_.cpu_ns();
    const int64_t began = options_.wall_ns();
    Trial(*this, members, rows).Run();
    wall_ns_ += options_.wall_ns() - began;
    cpu_ns_ += options_.cpu_ns() - cpu_before;
  }
  if (listeners_.on_maze) std::ranges::for_each(mazes, listeners_.on_maze);
  window_.clear();
  groups_.clear();
  maps_.clear();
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
  for (auto& [group, rows] : std::exchange(rows_by_group_, {})) {
    for (ProfileRow& row : rows) {
      row.times.Sort();
      all.push_back(std::move(row));
    }
  }
  return all;
}

}  // namespace bitmaze
