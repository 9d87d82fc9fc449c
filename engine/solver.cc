#include "engine/solver.h"

#include <vector>

#include "engine/clock.h"
#include "engine/maps/map_search.h"
#include "engine/search/runner.h"

namespace bitmaze {

class Solver::Impl {
 public:
  explicit Impl(const SolveOptions& options) : runner_(options.kernel), maps_(options) {}

  void Solve(std::span<const Record> records, std::span<Result> results, Arena& arena) {
    tasks_.clear();
    owners_.clear();
    for (size_t i = 0; i < records.size(); ++i) {
      const Record& record = records[i];
      const Query& query = record.query;
      Result& result = results[i] = {};
      if (record.refusal != Refusal::kNone) {
        result.status = record.refusal == Refusal::kLimit ? Status::kLimit : Status::kInvalid;
        result.error = record.error;
      } else if (maps_.Solve(record, result, arena)) {
        continue;
      } else if (!query.IsPlain()) {
        result.error = "these rules are not supported";
      } else {
        result.start = query.starts[0];
        result.goal = query.goals[0];
        if (!record.grid.IsOpen(result.start) || !record.grid.IsOpen(result.goal)) {
          result.status = Status::kBlocked;
          result.route = Result::Route::kNone;
          continue;
        }
        tasks_.push_back({record.grid, result.start, result.goal,
                          query.levers.empty() ? kNoCell : query.levers[0]});
        owners_.push_back(&result);
      }
    }
    outcomes_.resize(tasks_.size());
    runner_.Solve(tasks_, outcomes_);
    for (size_t i = 0; i < tasks_.size(); ++i) {
      const Outcome& outcome = outcomes_[i];
      Result& result = *owners_[i];
      result.kernel = outcome.kernel;
      result.time_ns = outcome.time_ns;
      if (outcome.length == kOutOfMemory) {
        result.status = Status::kLimit;
        result.error = "out of memory";
      } else if (outcome.length == kNoRoute) {
        result.status = Status::kUnreachable;
        result.route = Result::Route::kNone;
      } else {
        result.status = Status::kSolved;
        result.route = Result::Route::kFound;
        result.cost.straight = outcome.length;
      }
    }
  }

 private:
  KernelRunner runner_;
  MapSearch maps_;
  std::vector<Task> tasks_;
  std::vector<Outcome> outcomes_;
  std::vector<Result*> owners_;
};

Solver::Solver(const SolveOptions& options) : impl_(std::make_unique<Impl>(options)) {}
Solver::~Solver() = default;

void Solver::Solve(std::span<const Record> records, std::span<Result> results, Arena& arena) {
  impl_->Solve(records, results, arena);
}

}  // namespace bitmaze
