#include "engine/answers/solver.h"

#include <vector>

#include "engine/answers/answerer.h"
#include "engine/maps/map_search.h"
#include "engine/rules/rulebook.h"
#include "engine/search/runner.h"

namespace bitmaze {

class Solver::Impl {
 public:
  explicit Impl(const SolveOptions& options)
      : options_(options),
        lengths_only_(options.wanted == Wanted{.ends = options.wanted.ends} && !options.verify),
        // A search that traces the path gives the length too.
        uses_kernels_(!options.wanted.path ||
                      (options.kernel != "auto" && options.kernel != "queue")),
        runner_(options.kernel),
        maps_(options) {}

  void Solve(std::span<const Record> records, std::span<Result> results, Arena& arena) {
    if (tasks_.size() < records.size()) {
      tasks_.resize(records.size());
      owners_.resize(records.size());
      outcomes_.resize(records.size());
    }
    task_count_ = 0;
    for (size_t i = 0; i < records.size(); ++i) {
      const Record& record = records[i];
      results[i] = {};
      const bool usual = record.refusal == Refusal::kNone && record.shared == nullptr;
      if (!usual || !Enlist(record, i, results[i])) SolveAlone(record, i, results[i], arena);
    }
    runner_.Solve(std::span(tasks_).first(task_count_), std::span(outcomes_).first(task_count_));
    for (size_t i = 0; i < task_count_; ++i) {
      const Outcome& outcome = outcomes_[i];
      Result& result = results[owners_[i]];
      result.kernel = outcome.kernel;
      result.time_ns = outcome.time_ns;
      if (outcome.length == kOutOfMemory) {
        result.status = Status::kLimit;
        result.error = "out of memory";
        continue;
      }
      SetLength(outcome.length, result);
      if (!lengths_only_) Complete(records[owners_[i]], Progress::kLength, result, arena);
    }
  }

 private:
  using Progress = Answerer::Progress;

  // Makes the record a task for the kernels, if it is one.
  bool Enlist(const Record& record, size_t place, Result& result) {
    const Query& query = record.query;
    if (!uses_kernels_ || !query.IsPlain()) return false;
    const Grid& grid = record.grid;
    const Cell start = query.starts[0];
    const Cell goal = query.goals[0];
    const Cell lever = query.levers.empty() ? kNoCell : query.levers[0];
    if (!grid.IsOpen(start) || !grid.IsOpen(goal)) return false;
    if (!query.levers.empty() && !grid.IsOpen(lever)) return false;
    result.start = start;
    result.goal = goal;
    tasks_[task_count_] = {grid, start, goal, lever};
    owners_[task_count_++] = place;
    return true;
  }

  void SolveAlone(const Record& record, size_t place, Result& result, Arena& arena) {
    const Query& query = record.query;
    if (record.refusal != Refusal::kNone) {
      result.status = record.refusal == Refusal::kLimit ? Status::kLimit : Status::kInvalid;
      result.error = record.error;
      return;
    }
    result.error = WhyRulesDoNotFit(record.grid, query);
    if (!result.error.empty()) return;
    if (query.starts.size() == 1) result.start = query.starts[0];
    if (query.goals.size() == 1) result.goal = query.goals[0];
    if (IsBlocked(record.grid, query)) {
      result.status = Status::kBlocked;
      if (!query.starts.empty()) result.route = Result::Route::kNone;
    } else if (query.starts.empty()) {
      result.status = Status::kSolved;
    } else if (!SolveOnMap(record, result, arena)) {
      if (!Enlist(record, place, result)) Complete(record, Progress::kNothing, result, arena);
      return;
    }
    if (!lengths_only_ && result.status != Status::kInvalid) {
      Complete(record, Progress::kRoute, result, arena);
    }
  }

  bool SolveOnMap(const Record& record, Result& result, Arena& arena) {
    const bool octile = record.query.rules.moves == Moves::kOctile;
    if (!octile && record.shared == nullptr) return false;
    bool answered = true;
    WithinLimits(result, arena, [&] { answered = maps_.Solve(record, result, arena); });
    if (answered || !octile) return answered;
    result.error = "octile moves cannot be combined with these rules";
    return true;
  }

  void Complete(const Record& record, Progress progress, Result& result, Arena& arena) {
    constexpr int64_t kHugeWords = int64_t{1} << 20;
    if (answerer_ == nullptr) answerer_ = std::make_unique<Answerer>(options_);
    answerer_->Complete(record, progress, result, arena);
    // Its scratch memory would otherwise stay as large as the largest maze needed.
    if (record.grid.word_count() > kHugeWords || result.status == Status::kLimit) answerer_.reset();
  }

  SolveOptions options_;
  bool lengths_only_;
  bool uses_kernels_;
  KernelRunner runner_;
  MapSearch maps_;
  std::unique_ptr<Answerer> answerer_;
  std::vector<Task> tasks_;
  std::vector<size_t> owners_;  // The place of each task's record.
  std::vector<Outcome> outcomes_;
  size_t task_count_ = 0;
};

Solver::Solver(const SolveOptions& options) : impl_(std::make_unique<Impl>(options)) {}
Solver::~Solver() = default;

void Solver::Solve(std::span<const Record> records, std::span<Result> results, Arena& arena) {
  impl_->Solve(records, results, arena);
}

}  // namespace bitmaze
