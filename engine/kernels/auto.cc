// Chooses a kernel for each maze, from its size, whether it is a lattice, and a few sampled rows.
// A kernel that a maze can slow down gets about the work that a queue would take. If it uses that
// up, the guess was wrong, and a kernel that always takes linear time finishes the maze.

#include <algorithm>
#include <array>
#include <bit>

#include "engine/search/door_search.h"
#include "engine/search/kernel.h"
#include "engine/search/lattice.h"

namespace bitmaze {
namespace {

enum Choice : uint8_t {
  kRegisters,
  kLanes,
  kDetour,
  kRuns,
  kInterleaved,
  kDoorTable,
  kTwoEnded,
  kChoices,
};
constexpr std::array<std::string_view, kChoices> kChoiceNames = {
    "registers", "lanes", "detour", "runs", "interleaved", "door-table", "two-ended"};

// Whether the maze seems to be thin corridors that seldom bend, judged by two bands of rows.
bool LooksStraight(const Grid& grid) {
  if (grid.rows < 8) return false;
  const int64_t stride = grid.stride();
  // A winding corridor bends twice in a row at most, and a random maze every few cells.
  int64_t bends_left = 8 + grid.cols / 8;
  const int64_t band = std::clamp<int64_t>(128 / grid.cols, 2, grid.rows / 4);
  bends_left += 4 * (band - 2);
  for (const int64_t first : {grid.rows / 4, grid.rows / 2}) {
    const uint64_t* const words = grid.Row(first);
    for (int64_t i = 0; i < band * stride; ++i) {
      const uint64_t here = words[i];
      const uint64_t along = here & (words[i - stride] | words[i + stride]);
      for (uint64_t bends = along & (here << 1 | here >> 1); bends != 0; bends &= bends - 1) {
        if (--bends_left < 0) return false;
      }
    }
  }
  return true;
}

// A choice that takes linear time on any maze.
Choice SafeChoice(const Grid& grid, Lattice lattice) {
  // A door table of cells takes more than a byte a cell, which is too much for a huge maze.
  constexpr int64_t kLargestCellTable = int64_t{1} << 24;
  if (lattice.LongerSide(grid) <= 32) return kRegisters;
  const int64_t bytes = DoorTableBytes(grid, lattice);
  if (lattice.shift == 1 && bytes <= DoorSearch::kLargestTable) return kInterleaved;
  return DoorTableBytes(grid, kEveryCell) <= kLargestCellTable ? kDoorTable : kTwoEnded;
}

bool FitsLanes(const Grid& grid) { return grid.cols <= 64 && grid.rows <= 4096; }

Choice FirstChoice(const Grid& grid) {
  const Lattice lattice = FindLattice(grid);
  if (lattice.shift == 1 && lattice.LongerSide(grid) <= 16) return kRegisters;
  if (LooksStraight(grid)) return lattice.LongerSide(grid) <= 16 ? kRegisters : kRuns;
  if (lattice.shift == 1) return SafeChoice(grid, lattice);
  return FitsLanes(grid) ? kLanes : kDetour;
}

int64_t BudgetOf(Choice choice, std::span<const Task> tasks) {
  int64_t cells = 0;
  for (const Task& task : tasks) cells += task.grid.cells() * (task.has_lever() ? 2 : 1);
  switch (choice) {
    case kLanes:
      return 2 * cells;
    case kDetour:
      return 256 + cells / 2;
    case kRuns:
      return 128 + cells / 16;
    default:
      return Meter::kUnlimited;
  }
}

class AutoSearch final : public Search {
 public:
  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    if (tasks.empty()) return;
    Choice choice = FirstChoice(tasks[0].grid);
    size_t first = 0;
    for (size_t end = 1; end <= tasks.size(); ++end) {
      const Choice next = end < tasks.size() ? FirstChoice(tasks[end].grid) : kChoices;
      if (next == choice && choice != kDetour && choice != kRuns) continue;
      SolveAlike(choice, tasks.subspan(first, end - first), outcomes.subspan(first, end - first),
                 meter);
      first = end;
      choice = next;
    }
  }

 private:
  void SolveAlike(Choice choice, std::span<const Task> tasks, std::span<Outcome> outcomes,
                  Meter& meter) {
    constexpr size_t kFewestInLanes = 4;
    if (choice == kLanes && tasks.size() < kFewestInLanes) {
      for (size_t i = 0; i < tasks.size(); ++i) {
        const bool small = kEveryCell.LongerSide(tasks[i].grid) <= 32;
        SolveAlike(small ? kRegisters : kDetour, tasks.subspan(i, 1), outcomes.subspan(i, 1),
                   meter);
      }
      return;
    }
    Run(choice, tasks, outcomes, meter);
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (outcomes[i].length != kGaveUp || meter.late()) continue;
      const Grid& grid = tasks[i].grid;
      Run(SafeChoice(grid, FindLattice(grid)), tasks.subspan(i, 1), outcomes.subspan(i, 1), meter);
    }
  }

  void Run(Choice choice, std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) {
    std::unique_ptr<Search>& search = searches_[choice];
    if (search == nullptr) search = FindKernel(kChoiceNames[choice]).make();
    meter.Allow(BudgetOf(choice, tasks));
    search->Solve(tasks, outcomes, meter);
    for (Outcome& outcome : outcomes) outcome.kernel = kChoiceNames[choice];
  }

  std::array<std::unique_ptr<Search>, kChoices> searches_;
};

// Mazes are timed one by one, unless they are tiny or are likely to be solved together.
int64_t AutoGroupCells(const Task& task) {
  const Grid& grid = task.grid;
  if (FitsLanes(grid)) return int64_t{1} << 20;
  const Grid top = {grid.words, std::min<int64_t>(grid.rows, 8), grid.cols};
  return FindLattice(top).shift == 1 ? int64_t{1} << 22 : 4096;
}

}  // namespace

Kernel AutoKernel() {
  return {.name = "auto",
          .summary = "chooses for each maze, and changes kernel when a guess goes wrong",
          .scratch_bytes = [](const Task& task) { return 32 * task.grid.word_count(); },
          .group_cells = AutoGroupCells,
          .make = MakeSearch<AutoSearch>};
}

}  // namespace bitmaze
