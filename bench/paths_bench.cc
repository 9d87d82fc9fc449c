// The two ways to trace a path, side by side, as way/family/side:
//
//   length     the length alone, for scale
//   parents    the queue carries a link to its parent with each entry
//   distances  a search from the goal, and a walk down its distances
//   listing    the time for each further shortest path
//
//   paths_bench --benchmark_filter='/scatter/30$'

#include <algorithm>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "engine/answers/path_lister.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/generate/generator.h"

namespace bitmaze {
namespace {

// Enough different mazes that the branch predictor cannot learn them.
std::vector<Record> SolvableMazes(const MazeRecipe& recipe, Arena& arena) {
  const int64_t count = std::clamp<int64_t>((1 << 20) / (recipe.rows * recipe.cols), 4, 1024);
  MazeGenerator generator(recipe);
  std::vector<Record> records;
  for (int64_t index = 0; index < count; ++index) records.push_back(generator.Make(index, arena));
  return records;
}

void TimeTracing(benchmark::State& state, const SolveOptions& options, const MazeRecipe& recipe) {
  Arena mazes;
  const std::vector<Record> records = SolvableMazes(recipe, mazes);
  std::vector<Result> results(records.size());
  Arena arena;
  SolveOptions verified = options;
  verified.verify = true;
  Solver(verified).Solve(records, results, arena);
  if (std::ranges::count(results, Status::kSolved, &Result::status) != std::ssize(results)) {
    return state.SkipWithError("the two ways disagree");
  }
  Solver solver(options);
  while (state.KeepRunningBatch(std::ssize(records))) {
    arena.Reset();
    solver.Solve(records, results, arena);
  }
}

void TimeListing(benchmark::State& state, const MazeRecipe& recipe) {
  constexpr int64_t kPathsPerMaze = 10000;
  Arena mazes;
  const std::vector<Record> records = SolvableMazes(recipe, mazes);
  PathLister lister(kDefaultOrder, {});
  size_t next = 0;
  int64_t listed = 0;
  while (state.KeepRunning()) {
    while (++listed > kPathsPerMaze || !lister.Next()) {
      lister.Begin(records[next++ % records.size()], PathKind::kShortest);
      listed = 0;
    }
    benchmark::DoNotOptimize(lister.path().data());
  }
}

void RegisterWays(const MazeRecipe& recipe) {
  const auto name = [&](const char* way) { return Cat(way, "/", recipe.family, "/", recipe.rows); };
  const auto trace = [&](const char* way, const SolveOptions& options) {
    benchmark::RegisterBenchmark(name(way).c_str(), TimeTracing, options, recipe);
  };
  trace("length", {});
  trace("parents", {.kernel = "queue", .wanted = {.path = true}});
  trace("distances", {.wanted = {.path = true}});
  benchmark::RegisterBenchmark(name("listing").c_str(), TimeListing, recipe);
}

}  // namespace
}  // namespace bitmaze

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const char* family : {"scatter", "kruskal", "rooms"}) {
    for (const int64_t side : {30, 101, 511}) {
      bitmaze::RegisterWays({.family = family, .rows = side, .cols = side, .solvable = true});
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
