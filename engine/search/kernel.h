// The table of kernels. engine/kernels/door_table.cc defines `Kernel DoorTableKernel()`, and the
// build lists that folder, so a new kernel is one new file.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/arena.h"
#include "engine/search/leg.h"
#include "engine/search/meter.h"
#include "engine/search/task.h"

namespace bitmaze {

using Legs = std::span<Leg* const>;

// A kernel's code, with the scratch memory that it reuses from one call to the next. It defines
// either call, or both. They may throw std::bad_alloc and LimitReached.
class Search {
 public:
  virtual ~Search() = default;

  // Sets the four-move length of each outcome. The kernel accepts every task.
  virtual void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter);

  // Answers a question that is among the kernel's skills. A leg that does not suit it, or uses up
  // the budget, keeps the length kGaveUp. Paths and counts go in `arena`.
  virtual void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter);
};

// A task's length, given `distance(from, to)` for different cells. A negative leg is the result.
template <class Distance>
int64_t SumOfLegs(const Task& task, Distance distance) {
  const Cell middle = task.has_lever() ? task.lever : task.goal;
  const int64_t first = task.start == middle ? 0 : distance(task.start, middle);
  if (first < 0 || middle == task.goal) return first;
  const int64_t second = distance(middle, task.goal);
  return second < 0 ? second : first + second;
}

// Calls `visit(from, to)` for each of a task's legs whose ends differ.
template <class Visit>
void ForEachLeg(const Task& task, Visit visit) {
  SumOfLegs(task, [&](Cell from, Cell to) {
    visit(from, to);
    return int64_t{0};
  });
}

// Adds a leg that was solved apart to its task's length, which starts at 0. kNoRoute prevails.
constexpr void AddLeg(int64_t& total, int64_t leg) {
  if (total == kNoRoute) return;
  total = leg < 0 ? leg : total < 0 ? total : total + leg;
}

// A search that takes one pair of ends at a time.
class LegSearch : public Search {
 public:
  // The ends are open and differ. Returns the steps between them, kNoRoute or kGaveUp.
  virtual int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) = 0;

  int64_t Length(const Task& task, Meter& meter) {
    return SumOfLegs(task,
                     [&](Cell from, Cell to) { return Distance(task.grid, from, to, meter); });
  }

  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    for (size_t i = 0; i < tasks.size(); ++i) outcomes[i].length = Length(tasks[i], meter);
  }
};

template <class Derived>
std::unique_ptr<Search> MakeSearch() {
  return std::make_unique<Derived>();
}

// The jobs that a kernel does under each rule.
struct Skills {
  Jobs four = kLengthJob;
  Jobs eight = 0;
  Jobs eight_strict = 0;
  Jobs octile = 0;
  Jobs breaks = 0;           // With four moves.
  Jobs diagonal_breaks = 0;  // With eight moves of either kind.
  Jobs keys = 0;             // And any other tour through several marks.

  constexpr Jobs Under(Moves moves, bool has_breaks) const {
    if (moves == Moves::kOctile) return octile;
    if (has_breaks) return moves == Moves::kFour ? breaks : diagonal_breaks;
    return moves == Moves::kFour ? four : moves == Moves::kEight ? eight : eight_strict;
  }
  constexpr bool Cover(const Question& question) const {
    return (question.jobs & ~Under(question.moves, question.breaks > 0)) == 0;
  }
};

inline constexpr Skills kEverySkill = {kEveryJob,  kEveryJob,  kEveryJob, kLengthJob | kPathJob,
                                       kRouteJobs, kRouteJobs, kRouteJobs};

struct Kernel {
  std::string_view name;
  std::string_view summary;
  Skills skills;
  std::string_view accepts_text = "any maze";
  bool (*accepts)(const Task&) = [](const Task&) { return true; };
  // Roughly, and without queues that grow with the frontier.
  int64_t (*scratch_bytes)(const Task&) = [](const Task& task) { return task.grid.cells(); };
  // This task and those after it go to one call of Solve, and share its time, up to this many
  // cells in all.
  int64_t (*group_cells)(const Task&) = [](const Task&) { return int64_t{4096}; };
  // Null for the searches of engine/maps, which have no skill that a Search serves.
  std::unique_ptr<Search> (*make)() = nullptr;

  bool has_lengths() const { return skills.Cover({}); }
};

// Every kernel, `auto` too, sorted by name.
std::span<const Kernel> Kernels();

// Throws UsageError, which lists the names, for an unknown one.
const Kernel& FindKernel(std::string_view name);

// Such as "length path".
std::string NamesOf(Jobs jobs);

// Runs exactly this kernel, on a Search that it made, and fills in the outcomes with their times.
// It must accept every task. Once the meter's deadline has passed, the lengths are kGaveUp.
// A task that cannot get its memory has kOutOfMemory. `budget_per_cell` limits each group's work.
void RunKernel(const Kernel& kernel, Search& search, std::span<const Task> tasks,
               std::span<Outcome> outcomes, Meter& meter,
               int64_t budget_per_cell = Meter::kUnlimited);

// What a kernel may spend on a group of legs, in the meter's units.
struct Budget {
  int64_t fixed = Meter::kUnlimited;
  int64_t per_64_cells = 0;
  int64_t per_node = 0;  // That a sweep has reached.
};

// The same for legs, whose lengths are kGaveUp. It adds to their times. A leg that meets a limit or
// cannot get its memory has the cause in `limit`.
void RunKernel(const Kernel& kernel, Search& search, const Question& question, Legs legs,
               Arena& arena, Meter& meter, Budget budget = {});

}  // namespace bitmaze
