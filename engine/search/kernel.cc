#include "engine/search/kernel.h"

#include <algorithm>
#include <array>
#include <new>
#include <string>

#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"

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

}  // namespace

std::span<const Kernel> Kernels() {
#define BITMAZE_ENTRY(function) function(),
  static const std::array kTable = {
#include "kernels.inc"
  };
#undef BITMAZE_ENTRY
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

}  // namespace bitmaze
