#include "engine/profile/contestant.h"

#include <xxhash.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/answers/leg_solver.h"
#include "engine/answers/solver.h"
#include "engine/arena.h"

namespace bitmaze {
namespace {

Task TaskOf(const Record& maze) {
  const Query& query = maze.query;
  return {maze.grid, query.starts[0], query.goals[0],
          query.levers.empty() ? kNoCell : query.levers[0]};
}

template <class T>
void AddToDigest(std::span<T> items, TimedAnswer& answer) {
  if (!items.empty())
    answer.digest = XXH3_64bits_withSeed(items.data(), items.size_bytes(), answer.digest);
}

class KernelContestant : public Contestant {
 public:
  KernelContestant(const Kernel& kernel, std::unique_ptr<Search> search, const Contest& contest,
                   const HardwareCounters& counters)
      : kernel_(kernel),
        search_(std::move(search)),
        question_(contest.question),
        counters_(counters) {}

  bool Accepts(const Record& maze) override { return kernel_.accepts(TaskOf(maze)); }
  std::optional<HardwareCounters::Counts> TakeCounts() final {
    return std::exchange(counts_, HardwareCounters::Counts());
  }

 protected:
  template <class Work>
  void Count(const Work& work) {
    const auto before = counters_.Read();
    work();
    const auto after = counters_.Read();
    if (!before || !after || !counts_) return counts_.reset();
    for (size_t i = 0; i < counts_->size(); ++i) (*counts_)[i] += (*after)[i] - (*before)[i];
  }

  const Kernel& kernel_;
  const std::unique_ptr<Search> search_;
  const Question question_;

 private:
  const HardwareCounters& counters_;
  std::optional<HardwareCounters::Counts> counts_ = HardwareCounters::Counts();
};

// Four-move lengths.
class TaskContestant final : public KernelContestant {
 public:
  using KernelContestant::KernelContestant;

  void Run(std::span<const Record> mazes, std::span<TimedAnswer> answers, Meter& meter) override {
    std::vector<Task> tasks(mazes.size());
    std::ranges::transform(mazes, tasks.begin(), TaskOf);
    std::vector<Outcome> outcomes(mazes.size());
    Count([&] { RunKernel(kernel_, *search_, tasks, outcomes, meter); });
    for (size_t i = 0; i < mazes.size(); ++i)
      answers[i] = {.length = outcomes[i].length, .time_ns = outcomes[i].time_ns};
  }
};

// Every other job. It goes by portions, so that their fields and paths take little memory.
class LegContestant final : public KernelContestant {
 public:
  using KernelContestant::KernelContestant;

  void Run(std::span<const Record> mazes, std::span<TimedAnswer> answers, Meter& meter) override {
    constexpr int64_t kPortionCells = 1 << 18;
    for (size_t next = 0; next < mazes.size();) {
      arena_.Reset();
      legs_.clear();
      std::vector<TimedAnswer*> owners;
      for (int64_t cells = 0; next < mazes.size() && cells < kPortionCells; ++next) {
        cells += mazes[next].grid.cells();
        answers[next] = {.length = 0, .time_ns = 1};
        AddLegs(TaskOf(mazes[next]));
        owners.resize(legs_.size(), &answers[next]);
      }
      std::vector<Leg*> asked;
      for (Leg& leg : legs_) asked.push_back(&leg);
      Count([&] { RunKernel(kernel_, *search_, question_, asked, arena_, meter); });
      for (size_t i = 0; i < legs_.size(); ++i) Gather(legs_[i], *owners[i]);
    }
  }

 private:
  // One search from the start gives a field or a shape.
  void AddLegs(const Task& task) {
    const auto add = [&](Cell from, Cell to) {
      legs_.push_back({task.grid, from, to, FindLattice(task.grid)});
    };
    if (!question_.is_exhaustive()) return ForEachLeg(task, add);
    add(task.start, task.goal);
    if (question_.Wants(kFieldJob))
      legs_.back().field = arena_.Allocate<int32_t>(task.grid.cells());
  }

  void Gather(const Leg& leg, TimedAnswer& answer) const {
    answer.time_ns += leg.time_ns;
    const int64_t length = leg.limit.empty() ? leg.length : kOutOfMemory;
    if (length < kNoRoute || answer.length < kNoRoute) {
      answer.length = std::min(answer.length, length);
      return;
    }
    AddLeg(answer.length, length);
    if (question_.Wants(kShapeJob)) AddToDigest(std::span(&leg.shape, 1), answer);
    if (question_.Wants(kFieldJob)) AddToDigest(std::span(leg.field, leg.grid.cells()), answer);
    if (length < 0) return;
    if (question_.Wants(kPathJob)) AddToDigest(leg.path, answer);
    Natural count = question_.Wants(kCountJob) ? leg.count : Natural();
    while (!count.empty() && count.back() == 0) count = count.first(count.size() - 1);
    AddToDigest(count, answer);
  }

  Arena arena_;
  std::vector<Leg> legs_;
};

// Keys and octile moves. A maze that the Solver hands to another kernel is not accepted.
class SolverContestant final : public KernelContestant {
 public:
  SolverContestant(const Kernel& kernel, const Contest& contest, const HardwareCounters& counters)
      : KernelContestant(kernel, nullptr, contest, counters),
        solver_({.kernel = std::string(kernel.name),
                 .wanted = {.path = question_.Wants(kPathJob),
                            .shortest_paths = question_.Wants(kCountJob)},
                 .order = question_.order,
                 .limits = question_.limits}) {}

  bool Accepts(const Record& maze) override {
    return kernel_.name == "auto" || Solve(maze).kernel == kernel_.name;
  }

  void Run(std::span<const Record> mazes, std::span<TimedAnswer> answers, Meter& meter) override {
    for (size_t i = 0; i < mazes.size(); ++i) {
      TimedAnswer& answer = answers[i] = {};
      if (meter.late()) continue;
      Result result;
      Count([&] {
        const int64_t began = NowNs();
        result = Solve(mazes[i]);
        answer.time_ns = std::max<int64_t>(1, NowNs() - began);
      });
      const bool has_route = result.route == Result::Route::kFound;
      answer.length = !result.error.empty() ? kOutOfMemory
                      : has_route           ? result.cost.straight + result.cost.diagonal
                                            : kNoRoute;
      if (!has_route) continue;
      AddToDigest(std::span(&result.cost, 1), answer);
      if (result.details == nullptr) continue;
      AddToDigest(result.details->path, answer);
      AddToDigest(std::span(result.details->shortest_paths), answer);
    }
  }

 private:
  Result Solve(const Record& maze) {
    arena_.Reset();
    Result result;
    solver_.Solve({&maze, 1}, {&result, 1}, arena_);
    return result;
  }

  Solver solver_;
  Arena arena_;
};

}  // namespace

bool Contest::Takes(const Record& maze) const {
  const Query& query = maze.query;
  if (query.rules.moves != question.moves || query.rules.breaks != question.breaks) return false;
  return needs_solver() ||
         (HasFixedLegs(maze.grid, query) && (query.levers.empty() || question.breaks == 0));
}

bool Contest::IsSkillOf(const Kernel& kernel) const {
  if (keys) return (question.jobs & ~kernel.skills.keys) == 0;
  return kernel.skills.Cover(question) && (needs_solver() || kernel.make != nullptr);
}

std::unique_ptr<Contestant> Contestant::Of(const Kernel& kernel, std::unique_ptr<Search> search,
                                           const Contest& contest,
                                           const HardwareCounters& counters) {
  const Question& question = contest.question;
  if (contest.needs_solver()) return std::make_unique<SolverContestant>(kernel, contest, counters);
  if (question.jobs == kLengthJob && question.moves == Moves::kFour && question.breaks == 0) {
    return std::make_unique<TaskContestant>(kernel, std::move(search), contest, counters);
  }
  return std::make_unique<LegContestant>(kernel, std::move(search), contest, counters);
}

}  // namespace bitmaze
