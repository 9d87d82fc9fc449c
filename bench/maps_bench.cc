// Whole Moving AI scenario files on one thread, with preparation and without parsing:
//
//   maps_bench [--every=N] FILE.scen...
//
// Each file is run as NAME/4/auto and NAME/4/branchless, then as NAME/octile/auto, NAME/octile/jump
// and NAME/octile/astar. Every run starts from nothing, and its answers must equal those of `auto`.
// With --every, all but `auto` take only each Nth query. `file_ms` is the CPU time for the whole
// file, and `slower` is that over the time of `auto`.

#include <cstdio>
#include <ctime>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "bench/octile_astar.h"
#include "benchmark/benchmark.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/maps/shared_map.h"
#include "io/read/format.h"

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

template <class Item>
std::vector<Item> EveryNth(const std::vector<Item>& items, size_t every) {
  std::vector<Item> sample;
  for (size_t i = std::min(every, items.size()) / 2; i < items.size(); i += every) {
    sample.push_back(items[i]);
  }
  return sample;
}

// The run of `auto` sets `auto_ms`, for the runs after it.
void TimeScenario(benchmark::State& state, const std::string& path, Moves moves,
                  const std::string& method, size_t every, const std::shared_ptr<double>& auto_ms) {
  Batch batch;
  ReadRecords(DocumentAt(path), {.moves = moves}, batch);
  std::vector<Record>& records = batch.records;
  const auto is_usable = [&](const Record& record) {
    return record.refusal == Refusal::kNone && record.grid.words == records[0].grid.words;
  };
  if (records.empty() || !std::ranges::all_of(records, is_usable)) {
    return state.SkipWithError("not a sound scenario on one map");
  }

  std::vector<Record> sample = EveryNth(records, every);
  Costs costs;
  const std::clock_t began = std::clock();
  for ([[maybe_unused]] const auto iteration : state) {
    // Under octile moves, any named kernel but `queue` is one jump point search for each query.
    costs = method == "astar" ? SolveByAstar(sample)
                              : SolveScenario(sample, method == "jump" ? "branchless" : method);
  }
  const double ms = 1e3 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
  if (costs != EveryNth(SolveScenario(records, "auto"), every)) {
    return state.SkipWithError("the answers differ");
  }
  const double file_ms = ms * static_cast<double>(records.size()) /
                         static_cast<double>(state.iterations() * sample.size());
  if (method == "auto") *auto_ms = file_ms;
  state.counters["file_ms"] = file_ms;
  if (*auto_ms > 0) state.counters["slower"] = file_ms / *auto_ms;
}

void RegisterScenario(const std::string& path, size_t every) {
  const auto add = [&](Moves moves, const std::vector<std::string>& methods) {
    const auto auto_ms = std::make_shared<double>(0);
    for (const std::string& method : methods) {
      const std::string name = Cat(std::filesystem::path(path).stem().string(),
                                   moves == Moves::kFour ? "/4/" : "/octile/", method);
      benchmark::RegisterBenchmark(name.c_str(), TimeScenario, path, moves, method,
                                   method == "auto" ? 1 : every, auto_ms)
          ->Unit(benchmark::kMillisecond);
    }
  };
  add(Moves::kFour, {"auto", "branchless"});
  add(Moves::kOctile, {"auto", "jump", "astar"});
}

}  // namespace
}  // namespace bitmaze

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> paths(argv + 1, argv + argc);
  size_t every = 1;
  if (!paths.empty() && paths[0].starts_with("--every=")) {
    if (!absl::SimpleAtoi(paths[0].substr(paths[0].find('=') + 1), &every)) every = 0;
    paths.erase(paths.begin());
  }
  if (paths.empty() || every == 0) {
    std::fputs("usage: maps_bench [--benchmark_filter=REGEX] [--every=N] FILE.scen...\n", stderr);
    return 2;
  }
  for (const std::string& path : paths) bitmaze::RegisterScenario(path, every);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
