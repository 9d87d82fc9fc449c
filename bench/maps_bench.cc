// Whole Moving AI scenario files on one thread, with preparation and without parsing:
//
//   maps_bench FILE.scen...
//
// Each file is run as NAME/4/auto and NAME/4/branchless, then as NAME/octile/auto, NAME/octile/jump
// and NAME/octile/astar. Every run starts from nothing, and its answers must equal those of `auto`.

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "bench/octile_astar.h"
#include "benchmark/benchmark.h"
#include "engine/cat.h"
#include "engine/maps/shared_map.h"
#include "engine/solver.h"
#include "io/reading/format.h"

namespace bitmaze {
namespace {

using Costs = std::vector<Cost>;
constexpr Cost kNoCost = {-1, 0};

Costs SolveScenario(std::vector<Record>& records, const std::string& kernel) {
  constexpr size_t kBatch = 256;
  SharedMap map(records[0].grid, nullptr, std::ssize(records));
  for (Record& record : records) record.shared = &map;
  Solver solver({.kernel = kernel});
  Arena arena;
  std::vector<Result> results(kBatch);
  Costs costs;
  for (size_t first = 0; first < records.size(); first += kBatch) {
    const size_t count = std::min(kBatch, records.size() - first);
    solver.Solve(std::span(records).subspan(first, count), std::span(results).first(count), arena);
    for (const Result& result : std::span(results).first(count)) {
      costs.push_back(result.status == Status::kSolved ? result.cost : kNoCost);
    }
  }
  return costs;
}

Costs SolveByAstar(const std::vector<Record>& records) {
  const Grid& grid = records[0].grid;
  OctileAstar search(grid);
  Costs costs;
  for (const Record& record : records) {
    const Cell start = record.query.starts[0];
    const Cell goal = record.query.goals[0];
    const bool open = grid.IsOpen(start) && grid.IsOpen(goal);
    const uint64_t cost = open ? search.CostBetween(start, goal) : kNarrowOctile.far;
    costs.push_back(cost < kNarrowOctile.far ? kNarrowOctile.Unpack(cost) : kNoCost);
  }
  return costs;
}

void TimeScenario(benchmark::State& state, const std::string& path, Moves moves,
                  const std::string& method) {
  Batch batch;
  ReadRecords(DocumentAt(path), {.moves = moves}, batch);
  std::vector<Record>& records = batch.records;
  const auto is_usable = [&](const Record& record) {
    return record.refusal == Refusal::kNone && record.grid.words == records[0].grid.words;
  };
  if (records.empty() || !std::ranges::all_of(records, is_usable)) {
    return state.SkipWithError("not a sound scenario on one map");
  }

  Costs costs;
  for ([[maybe_unused]] const auto iteration : state) {
    // Under octile moves, any named kernel but `queue` is one jump point search for each query.
    costs = method == "astar" ? SolveByAstar(records)
                              : SolveScenario(records, method == "jump" ? "branchless" : method);
  }
  if (costs != SolveScenario(records, "auto")) return state.SkipWithError("the answers differ");
  state.counters["queries"] = static_cast<double>(records.size());
}

void RegisterScenario(const std::string& path) {
  const auto add = [&](Moves moves, const std::string& method) {
    const std::string name = Cat(std::filesystem::path(path).stem().string(),
                                 moves == Moves::kFour ? "/4/" : "/octile/", method);
    benchmark::RegisterBenchmark(name.c_str(), TimeScenario, path, moves, method)
        ->Unit(benchmark::kMillisecond);
  };
  for (const char* const method : {"auto", "branchless"}) add(Moves::kFour, method);
  for (const char* const method : {"auto", "jump", "astar"}) add(Moves::kOctile, method);
}

}  // namespace
}  // namespace bitmaze

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    std::fputs("usage: maps_bench [--benchmark_filter=REGEX] FILE.scen...\n", stderr);
    return 2;
  }
  for (int i = 1; i < argc; ++i) bitmaze::RegisterScenario(argv[i]);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
