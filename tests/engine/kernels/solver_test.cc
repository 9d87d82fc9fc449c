// Whole batches through the Solver, which splits them into legs and joins the answers.

#include "engine/answers/solver.h"

#include <set>
#include <string>
#include <vector>

#include "engine/search/kernel.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/engine/kernels/mazes.h"

namespace bitmaze {
namespace {

// The rules change along the batch, as they may between files.
std::vector<Record> RecordsOf(const Mazes& mazes, std::span<const Rules> rules) {
  std::vector<Record> records;
  for (const Task& task : mazes.tasks()) {
    records.push_back({.grid = task.grid,
                       .query = {.starts = {&task.start, 1},
                                 .goals = {&task.goal, 1},
                                 .levers = {&task.lever, task.has_lever() ? 1U : 0U},
                                 .rules = rules[records.size() / 7 % rules.size()]}});
  }
  return records;
}

Mazes& MixedMazes() {
  static Mazes mazes(GTEST_FLAG_GET(random_seed));
  for (size_t i = 0; mazes.tasks().size() < 400; ++i) {
    const auto family = std::string(MazeFamilies()[i % MazeFamilies().size()]);
    const auto size = static_cast<int64_t>(i);
    mazes.AddGenerated({.family = family, .rows = 5 + size % 13, .cols = 5 + size * 7 % 90});
    mazes.AddAltered({.rows = 4 + size % 9, .cols = 6 + size % 11, .density = 0.45}, 0, /*ends=*/1);
  }
  return mazes;
}

// The judge behind `verify` takes each query whole, lever and all.
TEST(Solver, EveryMixOfColumnsPassesVerification) {
  const Rules rules[] = {{}, {Moves::kEight},       {.breaks = 2},
                         {}, {Moves::kEightStrict}, {.breaks = 1}};
  const std::vector<Record> records = RecordsOf(MixedMazes(), rules);
  std::set<std::string_view> kernels;
  for (int columns = 0; columns < 8; ++columns) {
    const Wanted wanted = {.path = (columns & 1) != 0,
                           .shortest_paths = (columns & 2) != 0,
                           .shape = (columns & 4) != 0};
    Arena arena;
    std::vector<Result> results(records.size());
    Solver({.wanted = wanted,
            .order = {Step::kUp, Step::kRight, Step::kDown, Step::kLeft},
            .verify = true})
        .Solve(records, results, arena);
    for (const Result& result : results) {
      ASSERT_EQ(result.error, "") << Describe(MixedMazes().tasks()[&result - results.data()]);
      kernels.insert(result.kernel);
      if (columns == 0) continue;
      EXPECT_EQ(std::ssize(result.details->path), wanted.path ? result.cost.straight : 0);
      EXPECT_EQ(result.details->shortest_paths.empty(), !wanted.shortest_paths);
      EXPECT_EQ(result.details->shape.reachable > 0, wanted.shape);
    }
  }
  EXPECT_THAT(kernels,
              testing::IsSupersetOf({"lanes", "levels", "wavefront", "corridors", "room-queue"}));
  for (const std::string_view name : kernels) EXPECT_NO_THROW(FindKernel(name)) << name;
}

// Around this many, the route that ignores walls is allowed in some of the mazes and not in others.
TEST(Solver, ManyBreaksPassVerification) {
  const Rules rules[] = {{.breaks = 9},
                         {.moves = Moves::kEight, .breaks = 10},
                         {.moves = Moves::kEightStrict, .breaks = 14}};
  const std::vector<Record> records = RecordsOf(MixedMazes(), rules);
  for (const bool path : {false, true}) {
    Arena arena;
    std::vector<Result> results(records.size());
    Solver({.wanted = {.path = path}, .verify = true}).Solve(records, results, arena);
    for (const Result& result : results) {
      ASSERT_EQ(result.error, "") << Describe(MixedMazes().tasks()[&result - results.data()]);
    }
  }
}

TEST(Solver, FieldsLeaveTheRowsAsTheyAre) {
  const Rules rules[] = {{}, {Moves::kEight}, {Moves::kEightStrict}};
  const std::vector<Record> records = RecordsOf(MixedMazes(), rules);
  Arena arena;
  std::vector<Result> plain(records.size());
  Solver({.kernel = "queue"}).Solve(records, plain, arena);
  for (const bool to_goal : {false, true}) {
    std::vector<int32_t*> fields;
    for (const Record& record : records) {
      fields.push_back(fields.size() % 5 == 4 ? nullptr
                                              : arena.Allocate<int32_t>(record.grid.cells()));
    }
    std::vector<Result> results(records.size());
    Solver({.verify = true, .fields_to_goal = to_goal}).Solve(records, results, arena, fields);
    for (size_t i = 0; i < records.size(); ++i) {
      ASSERT_EQ(results[i].error, "");
      EXPECT_EQ(results[i].status, plain[i].status);
      EXPECT_EQ(results[i].cost, plain[i].cost);
      const Cell source = to_goal ? records[i].query.goals[0] : records[i].query.starts[0];
      if (fields[i] != nullptr)
        EXPECT_EQ(fields[i][source.row * records[i].grid.cols + source.col], 0);
    }
  }
}

// One plane for each break would pass --max-states, and take many seconds.
TEST(Solver, ThousandsOfBreaksNeedNoPlanes) {
  Arena arena;
  const MazeRecipe recipe = {.family = "braid", .rows = 1001, .cols = 1001, .seed = 2};
  Record record = MazeGenerator(recipe).Make(0, arena);
  for (const int32_t breaks : {100, 1000, 1100, 2000, INT32_MAX}) {
    record.query.rules.breaks = breaks;
    Result result;
    Solver({.wanted = {.path = true}}).Solve({&record, 1}, {&result, 1}, arena);
    EXPECT_EQ(result.status, Status::kSolved) << result.error;
    EXPECT_EQ(result.details->path.size(), 1996);
    EXPECT_EQ(result.kernel, "monotone");
  }
}

}  // namespace
}  // namespace bitmaze
