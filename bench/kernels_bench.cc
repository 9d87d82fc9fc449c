// Every job of every kernel on every family of mazes, as kernel/job/family/side. For example:
//
//   kernels_bench --benchmark_filter='(auto|branchless)/path/kruskal'

#include <algorithm>
#include <string>
#include <vector>

#include "bench/generated_tasks.h"
#include "benchmark/benchmark.h"
#include "engine/cat.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

struct NamedQuestion {
  const char* name;
  Question question;
};
constexpr NamedQuestion kQuestions[] = {
    {"length", {kLengthJob}},
    {"path", {kPathJob}},
    {"count", {kCountJob}},
    {"field", {kFieldJob}},
    {"shape", {kShapeJob}},
    {"diagonal", {kLengthJob, Moves::kEight}},
    {"strict", {kLengthJob, Moves::kEightStrict}},
    {"break", {kLengthJob, Moves::kFour, 2}},
};

void TimeKernel(benchmark::State& state, const Kernel* kernel, const Question& question,
                const MazeRecipe& recipe) {
  constexpr Budget kBudget = {.fixed = 1 << 20, .per_64_cells = 1 << 16};
  const GeneratedTasks generated(recipe);
  const std::vector<Task>& tasks = generated.tasks;
  if (!std::ranges::all_of(tasks, kernel->accepts)) return state.SkipWithError("not accepted");

  const std::unique_ptr<Search> search = kernel->make();
  std::vector<int32_t> field(tasks[0].grid.cells());  // Shared, as it would stay in the cache.
  std::vector<Leg> legs(tasks.size());
  std::vector<Leg*> asked;
  for (Leg& leg : legs) asked.push_back(&leg);
  Arena arena;
  Meter meter;
  while (state.KeepRunningBatch(std::ssize(tasks))) {
    arena.Reset();
    std::ranges::transform(tasks, legs.begin(), [&](const Task& task) {
      return Leg{task.grid, task.start, task.goal, FindLattice(task.grid), field.data()};
    });
    RunKernel(*kernel, *search, question, asked, arena, meter, kBudget);
    if (std::ranges::count(legs, kGaveUp, &Leg::length) > 0) return state.SkipWithError("gave up");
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
        for (const auto& [job, question] : bitmaze::kQuestions) {
          if (!kernel.skills.Cover(question)) continue;
          const std::string name = bitmaze::Cat(kernel.name, "/", job, "/", family, "/", side);
          benchmark::RegisterBenchmark(name.c_str(), bitmaze::TimeKernel, &kernel, question, recipe)
              ->Unit(benchmark::kMicrosecond);
        }
      }
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
