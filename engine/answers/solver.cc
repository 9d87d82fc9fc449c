#include "engine/answers/solver.h"

#include <vector>

#include "engine/answers/answerer.h"
#include "engine/answers/field_solver.h"
#include "engine/answers/leg_solver.h"
#include "engine/maps/map_search.h"
#include "engine/rules/rulebook.h"
#include "engine/search/runner.h"

namespace bitmaze {

// A record takes the first way that fits: its field shows its length; a prepared map or an octile
// search answers it; it is a task, which is a plain length; it is one or two legs; or it is a tour,
// which the Answerer solves. The Answerer also adds what the others do not give.
class Solver::Impl {
 public:
  explicit Impl(const SolveOptions& options)
      : options_(options),
        needs_search_(options.wanted.shortest_paths || options.wanted.shape),
        needs_legs_(needs_search_ || options.wanted.path),
        needs_answerer_(options.verify || options.wanted.simple_paths || options.wanted.hash ||
                        options.wanted.symmetric_hash || options.wanted.walls_hash ||
                        options.wanted.symmetric_walls_hash || options.wanted.leg_lengths),
        runner_(options.kernel),
        legs_(options_, runner_),
        fields_(options_, runner_),
        maps_(options) {}

  void Solve(std::span<const Record> records, std::span<Result> results, Arena& arena,
             std::span<int32_t* const> fields) {
    std::span<const FieldSolver::Report> reports;
    if (!fields.empty()) reports = fields_.Fill(records, fields, arena);
    if (tasks_.size() < records.size()) {
      tasks_.resize(records.size());
      owners_.resize(records.size());
      outcomes_.resize(records.size());
    }
    task_count_ = 0;
    unfinished_.clear();
    for (size_t i = 0; i < records.size(); ++i) {
      const Record& record = records[i];
      Result& result = results[i] = {};
      if (!reports.empty() && reports[i].length != kGaveUp && !needs_legs_) {
        result.start = record.query.starts[0];
        result.goal = record.query.goals[0];
        SetLength(reports[i].length, result);
        if (needs_answerer_) unfinished_.push_back(i);
        continue;
      }
      const bool usual =
          record.refusal == Refusal::kNone && (record.shared == nullptr || needs_search_);
      if (!usual || !QueueForKernels(record, i, result, arena))
        SolveAlone(record, i, result, arena);
    }
    legs_.Finish(arena);
    SolveTasks(results);
    for (size_t i = 0; i < reports.size(); ++i) AddReport(reports[i], results[i]);
    for (const size_t i : unfinished_)
      Complete(records[i], Progress::kUnverified, results[i], arena);
  }

 private:
  using Progress = Answerer::Progress;

  // Hands the record to the kernels, if it is one for them.
  [[gnu::always_inline]] bool QueueForKernels(const Record& record, size_t place, Result& result,
                                              Arena& arena) {
    const Query& query = record.query;
    if (!legs_.Takes(record)) return false;
    if (needs_answerer_ || (options_.wanted.shape && query.rules.breaks > 0))
      unfinished_.push_back(place);
    if (needs_legs_ || query.rules.moves != Moves::kFour || query.rules.breaks > 0) {
      legs_.Add(record, result, arena);
      return true;
    }
    result.start = query.starts[0];
    result.goal = query.goals[0];
    tasks_[task_count_] = {record.grid, query.starts[0], query.goals[0],
                           query.levers.empty() ? kNoCell : query.levers[0]};
    owners_[task_count_++] = place;
    return true;
  }

  void SolveTasks(std::span<Result> results) {
    runner_.Solve(std::span(tasks_).first(task_count_), std::span(outcomes_).first(task_count_));
    for (size_t i = 0; i < task_count_; ++i) {
      const Outcome& outcome = outcomes_[i];
      Result& result = results[owners_[i]];
      result.kernel = outcome.kernel;
      result.time_ns = outcome.time_ns;
      if (outcome.length == kOutOfMemory) {
        result.status = Status::kLimit;
        result.error = "out of memory";
      } else {
        SetLength(outcome.length, result);
      }
    }
  }

  static void AddReport(const FieldSolver::Report& report, Result& result) {
    if (result.kernel.empty()) result.kernel = report.kernel;
    result.time_ns += report.time_ns;
    if (report.error.empty() || !result.error.empty()) return;
    result.status = report.status;
    result.error = report.error;
    if (report.status == Status::kInvalid) result.route = Result::Route::kUnknown;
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
      if (!QueueForKernels(record, place, result, arena))
        Complete(record, Progress::kNothing, result, arena);
      return;
    }
    if ((needs_legs_ || needs_answerer_) && result.status != Status::kInvalid) {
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

  const SolveOptions options_;
  const bool needs_search_;  // Of the whole maze, which a prepared map does not spare.
  const bool needs_legs_;
  const bool needs_answerer_;
  KernelRunner runner_;
  LegSolver legs_;
  FieldSolver fields_;
  MapSearch maps_;
  std::unique_ptr<Answerer> answerer_;
  std::vector<Task> tasks_;
  std::vector<size_t> owners_;  // The place of each task's record.
  std::vector<Outcome> outcomes_;
  size_t task_count_ = 0;
  std::vector<size_t> unfinished_;  // Records that the kernels have had, for the Answerer.
};

Solver::Solver(const SolveOptions& options) : impl_(std::make_unique<Impl>(options)) {}
Solver::~Solver() = default;

void Solver::Solve(std::span<const Record> records, std::span<Result> results, Arena& arena,
                   std::span<int32_t* const> fields) {
  impl_->Solve(records, results, arena, fields);
}

}  // namespace bitmaze
