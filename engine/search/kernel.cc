#include "engine/search/kernel.h"

#include <algorithm>
#include <new>
#include <string>
#include <vector>

#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "engine/maps/map_kernels.h"

namespace bitmaze {

#define BITMAZE_ENTRY(function) Kernel function();
#include "kernels.inc"
#undef BITMAZE_ENTRY

namespace {

constexpr size_t kMostTasksInGroup = 64;

void SolveOrMark(Search& search, std::span<const Task> tasks, std::span<Outcome> outcomes,
                 Meter& meter) {
  try {
    search.Solve(tasks, outcomes, meter);
    return;
  } catch (const std::bad_alloc&) {
    outcomes[0].length = kOutOfMemory;
  }
  if (tasks.size() == 1) return;
  for (size_t i = 0; i < tasks.size(); ++i) {
    SolveOrMark(search, tasks.subspan(i, 1), outcomes.subspan(i, 1), meter);
  }
}

void AnswerOrMark(Search& search, const Question& question, Legs legs, Arena& arena, Meter& meter) {
  std::string_view cause = "out of memory";
  try {
    return search.Answer(question, legs, arena, meter);
  } catch (const LimitReached& limit) {
    cause = arena.Copy(std::string_view(limit.what()));
  } catch (const std::bad_alloc&) {
  }
  if (legs.size() == 1) {
    legs[0]->limit = cause;
    return;
  }
  for (size_t i = 0; i < legs.size(); ++i) {
    legs[i]->length = kGaveUp;
    AnswerOrMark(search, question, legs.subspan(i, 1), arena, meter);
  }
}

int64_t TimeOf(Legs legs) {
  int64_t sum = 0;
  for (const Leg* leg : legs) sum += leg->time_ns;
  return sum;
}

}  // namespace

void Search::Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) {
  std::vector<Leg> legs;
  std::vector<int64_t*> totals;
  for (size_t i = 0; i < tasks.size(); ++i) {
    outcomes[i].length = 0;
    ForEachLeg(tasks[i], [&](Cell from, Cell to) {
      legs.push_back({tasks[i].grid, from, to, FindLattice(tasks[i].grid)});
      totals.push_back(&outcomes[i].length);
    });
  }
  std::vector<Leg*> pointers;
  for (Leg& leg : legs) pointers.push_back(&leg);
  Arena unused;
  Answer({}, pointers, unused, meter);
  for (size_t i = 0; i < legs.size(); ++i) AddLeg(*totals[i], legs[i].length);
}

void Search::Answer(const Question& /*question*/, Legs legs, Arena& /*arena*/, Meter& meter) {
  std::vector<Task> tasks;
  std::vector<Outcome> outcomes;
  tasks.reserve(legs.size());
  outcomes.reserve(legs.size());
  for (const Leg* leg : legs) {
    tasks.push_back({leg->grid, leg->source, leg->target});
    outcomes.push_back({kGaveUp, leg->kernel});
  }
  Solve(tasks, outcomes, meter);
  for (size_t i = 0; i < legs.size(); ++i) {
    legs[i]->length = outcomes[i].length;
    legs[i]->kernel = outcomes[i].kernel;
  }
}

std::span<const Kernel> Kernels() {
  static const std::vector<Kernel> kTable = [] {
    std::vector<Kernel> table(kMapKernels.begin(), kMapKernels.end());
#define BITMAZE_ENTRY(function) table.push_back(function());
#include "kernels.inc"
#undef BITMAZE_ENTRY
    std::ranges::sort(table, {}, &Kernel::name);
    return table;
  }();
  return kTable;
}

const Kernel& FindKernel(std::string_view name) {
  for (const Kernel& kernel : Kernels()) {
    if (kernel.name == name) return kernel;
  }
  std::string names;
  for (const Kernel& kernel : Kernels()) names += Cat(names.empty() ? "" : ", ", kernel.name);
  throw UsageError(Cat("unknown kernel '", name, "'; the kernels are ", names));
}

std::string NamesOf(Jobs jobs) {
  std::string names;
  for (const char* name : {"length", "path", "count", "shape", "field"}) {
    if ((jobs & 1) != 0) names += Cat(names.empty() ? "" : " ", name);
    jobs >>= 1;
  }
  return names;
}

void RunKernel(const Kernel& kernel, Search& search, std::span<const Task> tasks,
               std::span<Outcome> outcomes, Meter& meter, int64_t budget_per_cell) {
  int64_t began = NowNs();
  while (!tasks.empty()) {
    const int64_t room = kernel.group_cells(tasks[0]);
    const size_t most = std::min(tasks.size(), kMostTasksInGroup);
    int64_t cells = tasks[0].grid.cells();
    size_t count = 1;
    while (count < most && cells + tasks[count].grid.cells() <= room) {
      cells += tasks[count++].grid.cells();
    }

    const std::span<Outcome> group = outcomes.first(count);
    std::fill(group.begin(), group.end(), Outcome{kGaveUp, kernel.name});
    const bool overflows = budget_per_cell > Meter::kUnlimited / cells;
    meter.Allow(overflows ? Meter::kUnlimited : budget_per_cell * cells);
    if (!meter.late()) SolveOrMark(search, tasks.first(count), group, meter);

    const int64_t ended = NowNs();
    const double ns_per_cell = static_cast<double>(ended - began) / static_cast<double>(cells);
    for (size_t i = 0; i < count; ++i) {
      const double share = ns_per_cell * static_cast<double>(tasks[i].grid.cells());
      group[i].time_ns = std::max<int64_t>(1, static_cast<int64_t>(share));
    }
    began = ended;
    tasks = tasks.subspan(count);
    outcomes = outcomes.subspan(count);
  }
}

// `auto` runs other kernels, which time their own legs; only the rest of its time is shared out.
void RunKernel(const Kernel& kernel, Search& search, const Question& question, Legs legs,
               Arena& arena, Meter& meter, Budget budget) {
  int64_t began = NowNs();
  while (!legs.empty()) {
    const int64_t room = kernel.name == "auto" ? INT64_MAX : kernel.group_cells({legs[0]->grid});
    const size_t most = std::min(legs.size(), kMostTasksInGroup);
    int64_t cells = legs[0]->grid.cells();
    size_t count = 1;
    while (count < most && cells + legs[count]->grid.cells() <= room) {
      cells += legs[count++]->grid.cells();
    }

    const Legs group = legs.first(count);
    for (Leg* leg : group) leg->kernel = kernel.name;
    began -= TimeOf(group);
    meter.Allow(budget.fixed + budget.per_64_cells * cells / 64, budget.per_node);
    if (!meter.late()) AnswerOrMark(search, question, group, arena, meter);

    const int64_t ended = NowNs();
    const double ns_per_cell =
        static_cast<double>(ended - began - TimeOf(group)) / static_cast<double>(cells);
    for (Leg* leg : group) {
      leg->time_ns += static_cast<int64_t>(ns_per_cell * static_cast<double>(leg->grid.cells()));
    }
    began = ended;
    legs = legs.subspan(count);
  }
}

}  // namespace bitmaze
