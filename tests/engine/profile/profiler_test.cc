#include "engine/profile/profiler.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <new>
#include <string>

#include "engine/cat.h"
#include "engine/generate/generator.h"

namespace bitmaze {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using RowStatus = ProfileRow::Status;

// A kernel whose length for every task is `kLength(task, meter)`.
template <auto kLength>
Kernel ScriptedKernel(std::string_view name) {
  struct Scripted : Search {
    void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
      for (size_t i = 0; i < tasks.size(); ++i) outcomes[i].length = kLength(tasks[i], meter);
    }
  };
  return {.name = name, .make = MakeSearch<Scripted>};
}

int64_t AcrossOpenGround(const Task& task, Meter& meter) {
  meter.Add({.rounds = 2, .cells = 3, .words = 5});
  return task.grid.rows + task.grid.cols - 2;
}

struct Profiled {
  std::vector<ProfileRow> rows;
  std::vector<std::string> disagreements;
  double interrupted_share = 0;
};

// Only the scripted kernels move these clocks.
int64_t scripted_wall_ns = 0;
int64_t scripted_cpu_ns = 0;

// Profiles open grids, from corner to corner.
Profiled ProfileOpenGrids(ProfileOptions options, const std::vector<Cell>& sizes) {
  options.wall_ns = [] { return scripted_wall_ns; };
  options.cpu_ns = [] { return scripted_cpu_ns; };
  Profiled profiled;
  Profiler profiler(options, {.on_disagreement = [&](const Disagreement& found) {
                      profiled.disagreements.push_back(Cat(found.maze.index, ": ", found.kernel,
                                                           " ", found.length, ", ", found.judge,
                                                           " ", found.judge_length));
                    }});
  Arena arena;
  for (int64_t index = 0; const Cell size : sizes) {
    arena.Reset();
    const Record record =
        MazeGenerator({.family = "open", .rows = size.row, .cols = size.col}).Make(index++, arena);
    profiler.Add(record, SizeClassOf(record.grid));
  }
  profiled.rows = profiler.Finish();
  profiled.interrupted_share = profiler.interrupted_share();
  return profiled;
}

TEST(Profiler, ClassesGoByCells) {
  const Profiled profiled = ProfileOpenGrids(
      {.kernels = {&FindKernel("queue")}}, {{17, 16}, {1, 1}, {8, 8}, {2, 128}, {5, 13}, {16, 16}});
  std::vector<std::pair<int64_t, int64_t>> found;
  for (const ProfileRow& row : profiled.rows) found.emplace_back(row.side, row.mazes);
  EXPECT_THAT(found, ElementsAre(std::pair(8, 2), std::pair(16, 3), std::pair(32, 1)));
}

TEST(Profiler, TheWarmUpIsNotTimedAndWorkCountsOnePass) {
  const Kernel honest = ScriptedKernel<AcrossOpenGround>("honest");
  const Profiled profiled = ProfileOpenGrids(
      {.kernels = {&honest, &FindKernel("queue")}, .repeats = 7}, {{4, 4}, {5, 6}});
  const ProfileRow& row = profiled.rows.at(0);
  EXPECT_EQ(row.status, RowStatus::kOk);
  EXPECT_EQ(row.times.values().size(), 14);
  EXPECT_EQ(row.cells, 46);
  EXPECT_EQ(row.work_mazes, 2);
  EXPECT_EQ(row.work.words, 10);
  EXPECT_EQ(row.shared_ns, row.total_ns);
  EXPECT_EQ(row.baseline_ns, profiled.rows.at(1).total_ns);
  EXPECT_THAT(profiled.disagreements, IsEmpty());
}

std::string turns_taken;

template <char kName>
int64_t NoteTurn(const Task& task, Meter& meter) {
  turns_taken += kName;
  return AcrossOpenGround(task, meter);
}

TEST(Profiler, KernelsTakeTurnsInARotatingOrder) {
  const Kernel a = ScriptedKernel<NoteTurn<'a'>>("a");
  const Kernel b = ScriptedKernel<NoteTurn<'b'>>("b");
  const Kernel c = ScriptedKernel<NoteTurn<'c'>>("c");
  turns_taken.clear();
  ProfileOpenGrids({.kernels = {&a, &b, &c}, .repeats = 2}, {{4, 4}});
  EXPECT_EQ(turns_taken, "abcbcacab");
}

int64_t WrongOnThreeRows(const Task& task, Meter& meter) {
  return task.grid.rows == 3 ? kNoRoute : AcrossOpenGround(task, meter);
}

TEST(Profiler, ADisagreementNamesItsTaskOnceInAnyWindow) {
  const Kernel wrong = ScriptedKernel<WrongOnThreeRows>("wrong");
  std::vector<Cell> sizes(20000, {2, 2});
  sizes[5] = sizes[19000] = {3, 4};
  const Profiled profiled =
      ProfileOpenGrids({.kernels = {&wrong, &FindKernel("queue")}, .repeats = 2}, sizes);
  EXPECT_THAT(profiled.disagreements,
              ElementsAre("5: wrong -1, queue 5", "19000: wrong -1, queue 5"));
  EXPECT_EQ(profiled.rows.at(0).status, RowStatus::kMismatch);
  EXPECT_EQ(profiled.rows.at(1).status, RowStatus::kOk);
  EXPECT_EQ(profiled.rows.at(1).mazes, 20000);
}

// The queue's answers, with one detail of each changed.
class Tampering : public Search {
 public:
  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    static constexpr mp_limb_t kCount = 7;
    queue_->Answer(question, legs, arena, meter);
    for (Leg* leg : legs) {
      std::ranges::reverse(leg->path);
      leg->count = {&kCount, 1};
      ++leg->shape.forks;
      if (leg->field != nullptr) ++leg->field[1];
    }
  }

 private:
  std::unique_ptr<Search> queue_ = FindKernel("queue").make();
};

TEST(Profiler, WholeAnswersAreCompared) {
  const Kernel wrong = {.name = "wrong", .skills = kEverySkill, .make = MakeSearch<Tampering>};
  for (const Jobs job : {kPathJob, kCountJob, kShapeJob, kFieldJob}) {
    const Profiled profiled =
        ProfileOpenGrids({.kernels = {&wrong, &FindKernel("auto"), &FindKernel("queue")},
                          .contest = {.question = {.jobs = job}}},
                         {{4, 5}});
    EXPECT_THAT(profiled.disagreements, ElementsAre("0: wrong 7, queue 7")) << NamesOf(job);
  }
}

TEST(Profiler, NoiseIsTheSpreadOfThePassesAndIgnoresAStrayOne) {
  EXPECT_EQ(ProfileRow({.pass_ns = {{10, 20}, {10, 20}}}).Noise(), std::nullopt);
  EXPECT_EQ(ProfileRow({.pass_ns = {{10, 20}, {20, 40}, {900, 20}, {5, 10}}}).Noise(), 0);
  EXPECT_NEAR(ProfileRow({.pass_ns = {{100, 100}, {110, 100}, {100, 110}}}).Noise().value_or(0),
              0.102, 0.001);
}

int64_t NeverFinish(const Task& /*task*/, Meter& meter) {
  while (meter.Spend({.cells = 1000})) continue;
  return kGaveUp;
}

int64_t NeverFit(const Task& /*task*/, Meter& /*meter*/) { throw std::bad_alloc(); }

TEST(Profiler, AKernelThatRunsOutOfTimeIsStopped) {
  const Kernel slow = ScriptedKernel<NeverFinish>("slow");
  const Profiled profiled =
      ProfileOpenGrids({.kernels = {&slow}, .timeout_seconds = 0.01}, {{4, 4}, {4, 4}});
  EXPECT_EQ(profiled.rows.at(0).status, RowStatus::kTimeout);
  EXPECT_EQ(profiled.rows.at(0).mazes, 0);
}

TEST(Profiler, AKernelThatCannotSolveAMazeSparesTheOthers) {
  const Kernel greedy = ScriptedKernel<NeverFit>("greedy");
  Kernel picky = ScriptedKernel<AcrossOpenGround>("picky");
  picky.accepts = [](const Task& task) { return task.grid.cols < 5; };
  const Profiled profiled = ProfileOpenGrids({.kernels = {&greedy, &picky, &FindKernel("queue")}},
                                             {{4, 4}, {6, 6}, {12, 12}});
  std::vector<std::pair<RowStatus, int64_t>> found;
  for (const ProfileRow& row : profiled.rows) found.emplace_back(row.status, row.mazes);
  EXPECT_THAT(found,
              ElementsAre(std::pair(RowStatus::kLimit, 0), std::pair(RowStatus::kOk, 1),
                          std::pair(RowStatus::kOk, 2), std::pair(RowStatus::kLimit, 0),
                          std::pair(RowStatus::kUnsupported, 0), std::pair(RowStatus::kOk, 1)));
  // The speed-up covers only the maze that both solved; the other counts for at least 1 ns.
  EXPECT_LT(profiled.rows[1].baseline_ns, profiled.rows[2].total_ns);
  EXPECT_THAT(profiled.disagreements, IsEmpty());
}

int64_t LeaveTheCore(const Task& task, Meter& meter) {
  scripted_wall_ns += 400;
  scripted_cpu_ns += 100;
  return AcrossOpenGround(task, meter);
}

TEST(Profiler, NoticesTimeOffTheCore) {
  const Kernel sleepy = ScriptedKernel<LeaveTheCore>("sleepy");
  EXPECT_DOUBLE_EQ(ProfileOpenGrids({.kernels = {&sleepy}}, {{4, 4}}).interrupted_share, 0.75);
}

TEST(TimeSample, GivesQuantilesAndSpread) {
  TimeSample sample;
  for (const int64_t ns : {90, 10, 20, 60, 10, 40, 20}) sample.Add(ns);
  sample.Sort();
  EXPECT_EQ(sample.Quantile(0), 10);
  EXPECT_EQ(sample.Quantile(0.5), 20);
  EXPECT_EQ(sample.Quantile(0.75), 50);
  EXPECT_EQ(sample.Quantile(1), 90);
  EXPECT_EQ(sample.MedianAbsoluteDeviation(), 10);
}

TEST(TimeSample, StaysBoundedAndUniform) {
  TimeSample sample;
  for (int64_t ns = 0; ns < 500000; ++ns) sample.Add(ns);
  sample.Sort();
  EXPECT_EQ(sample.values().size(), TimeSample::kCapacity);
  EXPECT_NEAR(sample.Quantile(0.5), 250000, 5000);
}

}  // namespace
}  // namespace bitmaze
