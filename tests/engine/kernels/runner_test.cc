// Falling back, memory, and what `auto` chooses.

#include "engine/search/runner.h"

#include <cstdlib>
#include <cstring>
#include <new>
#include <set>
#include <string>
#include <vector>

#include "engine/errors.h"
#include "engine/search/kernel.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/engine/kernels/mazes.h"

// Kernels take their scratch through the aligned operators, so these can count it and refuse it.
namespace {

struct AlignedMemory {
  size_t held = 0;
  size_t peak = 0;
  size_t largest_allowed = SIZE_MAX;
};
AlignedMemory aligned_memory;

}  // namespace

void* operator new(size_t size, std::align_val_t alignment) {
  const auto header = static_cast<size_t>(alignment);
  void* block = nullptr;
  if (size > aligned_memory.largest_allowed || posix_memalign(&block, header, header + size) != 0) {
    throw std::bad_alloc();
  }
  std::memcpy(block, &size, sizeof size);
  aligned_memory.held += size;
  aligned_memory.peak = std::max(aligned_memory.peak, aligned_memory.held);
  return static_cast<char*>(block) + header;
}

void operator delete(void* items, std::align_val_t alignment) noexcept {
  if (items == nullptr) return;
  char* const block = static_cast<char*>(items) - static_cast<size_t>(alignment);
  size_t size = 0;
  std::memcpy(&size, block, sizeof size);
  aligned_memory.held -= size;
  std::free(block);
}

void operator delete(void* items, size_t /*size*/, std::align_val_t alignment) noexcept {
  ::operator delete(items, alignment);
}

namespace bitmaze {
namespace {

using ::testing::ElementsAre;

std::vector<Outcome> OutcomesBy(KernelRunner& runner, const std::vector<Task>& tasks) {
  std::vector<Outcome> outcomes(tasks.size());
  runner.Solve(tasks, outcomes);
  return outcomes;
}

Task Generated(const MazeRecipe& recipe, Arena& arena, int64_t index = 0) {
  const Record record = MazeGenerator(recipe).Make(index, arena);
  return {record.grid, record.query.starts[0], record.query.goals[0]};
}

auto HasLength(int64_t length) { return testing::Field(&Outcome::length, length); }
auto IsFrom(std::string_view kernel) { return testing::Field(&Outcome::kernel, kernel); }

TEST(KernelRunner, NamesTheKernelsForAnUnknownOne) {
  EXPECT_THAT([] { KernelRunner("fastest"); },
              testing::ThrowsMessage<UsageError>(testing::HasSubstr("auto, bitset, branchless")));
}

TEST(KernelRunner, PassesOnWhatItsKernelDoesNotAccept) {
  Arena arena;
  const Task small = Generated({.family = "open", .rows = 8, .cols = 8}, arena);
  const Task large = Generated({.family = "open", .rows = 100, .cols = 100}, arena);
  KernelRunner runner("registers");
  const std::vector<Outcome> outcomes = OutcomesBy(runner, {small, large, small});
  EXPECT_THAT(outcomes, ElementsAre(HasLength(14), HasLength(198), HasLength(14)));
  EXPECT_THAT(outcomes, ElementsAre(IsFrom("registers"), IsFrom("detour"), IsFrom("registers")));
}

TEST(KernelRunner, PassesOnWhatWouldTakeItsKernelQuadraticTime) {
  Arena arena;
  KernelRunner runner("bitset");
  const Task line = Generated({.family = "open", .rows = 2000, .cols = 1}, arena);
  EXPECT_THAT(OutcomesBy(runner, {line}), ElementsAre(AllOf(HasLength(1999), IsFrom("runs"))));
}

TEST(KernelRunner, LosesOnlyTheMazeThatGetsNoMemory) {
  Arena arena;
  const Task small = Generated({.family = "snake", .rows = 9, .cols = 9}, arena);
  const Task large = Generated({.family = "kruskal", .rows = 20'001, .cols = 61}, arena);
  for (const char* kernel : {"auto", "branchless", "corridors", "wavefront", "two-ended"}) {
    KernelRunner runner(kernel);
    aligned_memory.largest_allowed = 100'000;
    const std::vector<Outcome> outcomes = OutcomesBy(runner, {small, small, large, small});
    aligned_memory.largest_allowed = SIZE_MAX;
    EXPECT_THAT(outcomes,
                ElementsAre(HasLength(48), HasLength(48), HasLength(kOutOfMemory), HasLength(48)))
        << kernel;
  }
}

TEST(KernelRunner, GivesBackTheScratchOfAHugeMaze) {
  Arena arena;
  const Task huge = Generated({.family = "snake", .rows = 2049, .cols = 32'769}, arena);
  KernelRunner runner("auto");
  const size_t before = aligned_memory.peak = aligned_memory.held;
  EXPECT_GT(OutcomesBy(runner, {huge})[0].length, huge.grid.cells() / 2);
  EXPECT_GT(aligned_memory.peak, before);
  EXPECT_LT(aligned_memory.peak - before, huge.grid.cells() / 2);
  EXPECT_EQ(aligned_memory.held, before);
}

TEST(RunKernel, StopsAtItsDeadline) {
  Arena arena;
  const Task task = Generated({.family = "open", .rows = 9, .cols = 9}, arena);
  for (const Kernel& kernel : Kernels()) {
    if (!kernel.has_lengths() || !kernel.accepts(task)) continue;
    Outcome outcome;
    Meter meter(NowNs() - 1);
    RunKernel(kernel, *kernel.make(), {&task, 1}, {&outcome, 1}, meter);
    EXPECT_EQ(outcome.length, kGaveUp) << kernel.name;
  }
}

std::set<std::string_view> ChoicesFor(const MazeRecipe& recipe) {
  Arena arena;
  std::vector<Task> tasks;
  for (int index = 0; index < 8; ++index) tasks.push_back(Generated(recipe, arena, index));
  KernelRunner runner("auto");
  std::set<std::string_view> names;
  for (const Outcome& outcome : OutcomesBy(runner, tasks)) names.insert(outcome.kernel);
  return names;
}

TEST(Auto, ChoosesByTheKindOfMaze) {
  EXPECT_THAT(ChoicesFor({"scatter", 30, 30}), ElementsAre("lanes"));
  EXPECT_THAT(ChoicesFor({"backtracker", 41, 41}), ElementsAre("lanes"));
  EXPECT_THAT(ChoicesFor({.family = "wilson", .rows = 21, .cols = 21, .random_ends = true}),
              testing::Contains("registers"));
  EXPECT_THAT(ChoicesFor({"rooms", 90, 120}), ElementsAre("detour"));
  EXPECT_THAT(ChoicesFor({"scatter", 300, 400}), ElementsAre("wavefront"));
  EXPECT_THAT(ChoicesFor({"rooms", 1500, 20}), ElementsAre("wavefront"));
  EXPECT_THAT(ChoicesFor({"braid", 301, 301}), ElementsAre("wavefront"));
  EXPECT_THAT(ChoicesFor({"backtracker", 201, 301}), ElementsAre("corridors"));
  EXPECT_THAT(ChoicesFor({"prim", 201, 301}), ElementsAre("lattice"));
  EXPECT_THAT(ChoicesFor({"spiral", 150, 200}), ElementsAre("runs"));
}

// Corridors two cells wide look like open ground, but need a detour every few cells.
TEST(Auto, ChangesKernelWhenItsGuessIsWrong) {
  Arena arena;
  const Grid thin = Generated({.family = "backtracker", .rows = 151, .cols = 151}, arena).grid;
  std::vector<std::string> rows(2 * thin.rows);
  for (int64_t row = 0; row < 2 * thin.rows; ++row) {
    for (int64_t col = 0; col < thin.cols; ++col) {
      rows[row] += thin.IsOpen({row / 2, col}) ? ".." : "##";
    }
  }
  rows[2][2] = 'S';
  rows[299][299] = 'E';
  Mazes mazes;
  mazes.AddText(rows);
  KernelRunner chooser("auto");
  KernelRunner judge("queue");
  EXPECT_THAT(OutcomesBy(chooser, mazes.tasks()),
              ElementsAre(AllOf(HasLength(OutcomesBy(judge, mazes.tasks())[0].length),
                                IsFrom("door-table"))));
}

}  // namespace
}  // namespace bitmaze
