// Every kernel on every family of mazes, as kernel/family/side. For example:
//
//   kernels_bench --benchmark_filter='(auto|branchless)/kruskal'

#include <algorithm>
#include <string>
#include <vector>

#include "bench/generated_tasks.h"
#include "benchmark/benchmark.h"
#include "engine/cat.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

void TimeKernel(benchmark::State& state, const Kernel* kernel, const MazeRecipe& recipe) {
  constexpr int64_t kBudgetPerCell = 1024;
  const GeneratedTasks generated(recipe);
  const std::vector<Task>& tasks = generated.tasks;
  if (!std::ranges::all_of(tasks, kernel->accepts)) return state.SkipWithError("not accepted");

  const std::unique_ptr<Search> search = kernel->make();
  std::vector<Outcome> outcomes(tasks.size());
  Meter meter;
  while (state.KeepRunningBatch(std::ssize(tasks))) {
    RunKernel(*kernel, *search, tasks, outcomes, meter, kBudgetPerCell);
    if (std::ranges::count(outcomes, kGaveUp, &Outcome::length) > 0) {
      return state.SkipWithError("over budget");
    }
  }
  const auto per_maze = [](int64_t total) {
    return benchmark::Counter(static_cast<double>(total), benchmark::Counter::kAvgIterations);
  };
  state.counters["rounds"] = per_maze(meter.work().rounds);
  state.counters["cells"] = per_maze(meter.work().cells);
  state.counters["words"] = per_maze(meter.work().words);
}

}  // namespace
}  // namespace bitmaze

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const std::string_view family : bitmaze::MazeFamilies()) {
    for (const int64_t side : {31, 101, 511}) {
      const bitmaze::MazeRecipe recipe = {
          .family = std::string(family), .rows = side, .cols = side};
      for (const bitmaze::Kernel& kernel : bitmaze::Kernels()) {
        const std::string name = bitmaze::Cat(kernel.name, "/", family, "/", side);
        benchmark::RegisterBenchmark(name.c_str(), bitmaze::TimeKernel, &kernel, recipe)
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
