// Sets every kernel against the plain queue. The bytes choose a SIMD target, a job and its rules,
// and a few generated mazes; then their ends and the cells to flip, which make the near-lattices
// that no family has.
#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/generate/generator.h"
#include "engine/search/kernel.h"
#include "hwy/targets.h"
#include "tests/fuzz/fuzz_case.h"
#include "tests/support/answered_legs.h"

namespace bitmaze {
namespace {

class Choices {
 public:
  explicit Choices(std::span<const uint8_t> bytes) : rest_(bytes) {}

  bool empty() const { return rest_.empty(); }
  // 0 once the bytes have run out.
  int64_t Below(size_t count) {
    if (rest_.empty()) return 0;
    const uint8_t byte = rest_[0];
    rest_ = rest_.subspan(1);
    return static_cast<int64_t>(byte % count);
  }

 private:
  std::span<const uint8_t> rest_;
};

Task ChooseTask(Choices& choices, Arena& arena) {
  constexpr size_t kLongestSide = 135;
  constexpr size_t kMostFlips = 24;
  const Record maze =
      MazeGenerator({.family = std::string(MazeFamilies()[choices.Below(MazeFamilies().size())]),
                     .rows = 1 + choices.Below(kLongestSide),
                     .cols = 1 + choices.Below(kLongestSide)})
          .Make(choices.Below(256), arena);
  Task task = {.grid = maze.grid};
  auto* const words = arena.Allocate<uint64_t>(maze.grid.word_count());
  std::copy_n(maze.grid.words, maze.grid.word_count(), words);
  task.grid.words = words;

  const auto row_of = [&](Cell cell) { return words + cell.row * maze.grid.stride(); };
  const auto any_cell = [&] {
    return Cell{choices.Below(maze.grid.rows), choices.Below(maze.grid.cols)};
  };
  for (int64_t flips = choices.Below(kMostFlips); flips > 0; --flips) {
    const Cell cell = any_cell();
    task.grid.IsOpen(cell) ? ClearBit(row_of(cell), cell.col) : SetBit(row_of(cell), cell.col);
  }
  const auto opened = [&](Cell cell) {
    SetBit(row_of(cell), cell.col);
    return cell;
  };
  task.start = opened(choices.Below(2) == 0 ? maze.query.starts[0] : any_cell());
  task.goal = opened(choices.Below(2) == 0 ? maze.query.goals[0] : any_cell());
  if (choices.Below(4) == 1) task.lever = opened(any_cell());
  return task;
}

std::vector<Outcome> OutcomesBy(const Kernel& kernel, const std::vector<Task>& tasks,
                                int64_t budget) {
  std::vector<Outcome> outcomes(tasks.size());
  Meter meter;
  RunKernel(kernel, *kernel.make(), tasks, outcomes, meter, budget);
  return outcomes;
}

Question ChooseQuestion(Choices& choices) {
  Question question = {.moves = static_cast<Moves>(choices.Below(5) % 3)};
  if (choices.Below(3) == 2) question.breaks = 1 + static_cast<int32_t>(choices.Below(6));
  question.jobs = choices.Below(2) == 0 ? 1 << choices.Below(5) : choices.Below(kEveryJob + 1);
  question.jobs &= kEverySkill.Under(question.moves, question.breaks > 0);
  if (question.jobs != kLengthJob) question.jobs &= ~kLengthJob;
  if (question.jobs == 0) question.jobs = kLengthJob;
  // A field is always asked for by itself.
  if (question.Wants(kFieldJob)) question.jobs = kFieldJob;
  for (int64_t turns = choices.Below(24); turns > 0; --turns)
    std::ranges::next_permutation(question.order);
  return question;
}

void FuzzJobs(const Question& question, const std::vector<Task>& tasks) {
  const Answered truth(FindKernel("queue"), question, tasks);
  for (const Kernel& kernel : Kernels()) {
    if (kernel.name == "queue" || !kernel.skills.Cover(question)) continue;
    const Answered own(kernel, question, tasks);
    for (size_t i = 0; i < tasks.size(); ++i) {
      const Leg& leg = own.legs[i];
      if (leg.length == kGaveUp && (kernel.name != "auto" || leg.source == leg.target)) continue;
      const std::string difference = Difference(question, leg, truth.legs[i]);
      Require(difference.empty(),
              Cat(leg.kernel, " gives the queue's answers, not this ", difference));
    }
  }
}

void FuzzKernels(Choices choices) {
  constexpr size_t kMostTasks = 20;
  constexpr int64_t kMostCells = 20'000;
  constexpr int64_t kBudgetPerCell = 16;
  static const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  hwy::SetSupportedTargetsForTest(targets[choices.Below(targets.size())]);

  const Question question = ChooseQuestion(choices);
  Arena arena;
  std::vector<Task> tasks;
  for (int64_t cells = 0; !choices.empty() && tasks.size() < kMostTasks && cells < kMostCells;) {
    try {
      cells += tasks.emplace_back(ChooseTask(choices, arena)).grid.cells();
    } catch (const UsageError&) {  // The family does not fit the size.
    }
  }
  if (question.jobs != kLengthJob || question.moves != Moves::kFour || question.breaks > 0) {
    return FuzzJobs(question, tasks);
  }
  const std::vector<Outcome> truth = OutcomesBy(FindKernel("queue"), tasks, Meter::kUnlimited);
  for (const Kernel& kernel : Kernels()) {
    if (!kernel.has_lengths()) continue;
    std::vector<Task> accepted;
    std::vector<int64_t> expected;
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (!kernel.accepts(tasks[i])) continue;
      accepted.push_back(tasks[i]);
      expected.push_back(truth[i].length);
    }
    const bool must_finish = kernel.name == "auto";
    const std::vector<Outcome> outcomes =
        OutcomesBy(kernel, accepted, must_finish ? Meter::kUnlimited : kBudgetPerCell);
    for (size_t i = 0; i < accepted.size(); ++i) {
      const int64_t length = outcomes[i].length;
      Require(length == expected[i] || (length == kGaveUp && !must_finish),
              Cat(kernel.name, "'s ", length, " is the queue's ", expected[i]));
    }
  }
}

}  // namespace
}  // namespace bitmaze

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  bitmaze::FuzzKernels(bitmaze::Choices({data, size}));
  return 0;
}
