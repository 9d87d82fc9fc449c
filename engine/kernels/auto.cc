// Chooses a kernel for each maze, from its shape, whether it is a lattice, and a few sampled rows.
// A kernel that a maze can slow down gets about the work that a queue would take. If it uses that
// up, the guess was wrong, and a kernel that always takes linear time finishes the maze.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "engine/search/door_queue.h"
#include "engine/search/features.h"
#include "engine/search/job_router.h"
#include "engine/search/kernel.h"
#include "engine/search/lattice.h"
#include "engine/search/shortcuts.h"
#include "engine/search/transpose.h"

namespace bitmaze {
namespace {

enum Choice : uint8_t {
  kRegisters,
  kLanes,
  kDetour,
  kWavefront,
  kRuns,
  kCorridors,
  kLattice,
  kDoorTable,
  kTwoEnded,
  kChoices,
  kTranspose,  // And choose again.
};
constexpr std::array<std::string_view, kChoices> kChoiceNames = {
    "registers", "lanes",   "detour",     "wavefront", "runs",
    "corridors", "lattice", "door-table", "two-ended"};

constexpr int64_t kSmallScratchBytes = int64_t{32} << 20;

// Keeps a huge maze and its search under a byte a cell.
bool Affords(const Grid& grid, int64_t bytes) {
  return bytes <= std::max(kSmallScratchBytes, grid.cells() / 4 * 3);
}

// A choice that takes linear time on any maze.
Choice SafeChoice(const Grid& grid, Lattice lattice) {
  if (lattice.LongerSide(grid) <= 32) return kRegisters;
  const int64_t places = DoorPlaces(grid, lattice);
  if (places > DoorQueue::kMostPlaces || !Affords(grid, 2 * places)) return kTwoEnded;
  return lattice.shift == 1 ? kLattice : kDoorTable;
}

// A sweep in lanes covers every row, and the sweeps needed grow with the rows too.
bool IsTall(const Grid& grid) { return grid.rows > std::max<int64_t>(64, 10 * grid.cols); }

// Sweeps must start from each room beside a doorway in turn.
bool HasEndInDoorway(std::span<const Task> tasks, Lattice lattice) {
  return !std::ranges::all_of(tasks, [&](const Task& task) {
    return lattice.IsRoom(task.start) && lattice.IsRoom(task.goal);
  });
}

bool IsDirect(const Task& task) { return HasDirectRoute(task.grid, task.start, task.goal); }

Choice ChoiceForCells(std::span<const Task> tasks) {
  const Grid& grid = tasks[0].grid;
  if (grid.cols <= 64) {
    // The straight line costs more for a row than the lanes do, but skips rows beyond the ends.
    int64_t between = 0;
    for (const Task& task : tasks) between += std::abs(task.goal.row - task.start.row);
    const bool skips_many = grid.rows > 64 && 3 * between < 2 * grid.rows * std::ssize(tasks);
    return skips_many && std::ranges::all_of(tasks, IsDirect) ? kDetour : kLanes;
  }
  if (LooksCrowded(grid) || IsCutStrip(grid)) return SafeChoice(grid, kEveryCell);
  // The wavefront has four lanes to fill, and its skew costs each sweep a few rows.
  const bool is_wide = grid.stride() >= (grid.rows < 8 ? 16 : 4);
  return is_wide && Affords(grid, 32 * (grid.rows + 96) * grid.stride()) ? kWavefront : kDetour;
}

Choice ChoiceForRooms(std::span<const Task> tasks, Lattice lattice) {
  const Task& task = tasks[0];
  const Grid& grid = task.grid;
  const int64_t rows = lattice.Rows(grid);
  const int64_t cols = lattice.Cols(grid);
  const bool in_doorway = HasEndInDoorway(tasks, lattice);
  if (std::max(rows, cols) <= 32) return in_doorway ? kRegisters : kLanes;

  const Texture texture = TextureOf(grid, lattice);
  const Choice safe = SafeChoice(grid, lattice);
  if (texture != Texture::kWinding && !in_doorway && grid.cols <= 64) return kLanes;
  if (texture == Texture::kBraided) {
    // Sweeps cost the cube of the distance, and pay only where the queue would visit most rooms.
    const int64_t apart = Manhattan(task.start, task.goal) / 2;
    const bool is_across = 4 * apart >= 3 * (rows + cols) && std::min(rows, cols) >= 64;
    return is_across && !in_doorway && apart <= 1000 ? kWavefront : safe;
  }
  // Walking pays where the queue's levels would be short, or its table too large.
  const bool is_thin = texture == Texture::kWinding || rows <= 16 || safe == kTwoEnded;
  const bool fits =
      Affords(grid, DoorPlaces(grid, lattice) * 21 / 8) && DoorPlanes::CanWriteCodes(grid, lattice);
  return is_thin && fits ? kCorridors : safe;
}

// Judges by the first maze, and by the ends of the others, which are of its size.
Choice FirstChoice(std::span<const Task> tasks) {
  const Grid& grid = tasks[0].grid;
  const int64_t side = kEveryCell.LongerSide(grid);
  const bool is_straight = side > 16 && (grid.rows == 1 || LooksStraight(grid));
  if (is_straight && side > 33) return kRuns;
  const Lattice lattice = FindLattice(grid);
  if (is_straight && lattice.LongerSide(grid) > 16) return kRuns;
  if (grid.cols <= kWidestToTranspose && IsTall(grid)) return kTranspose;
  return lattice.shift == 0 ? ChoiceForCells(tasks) : ChoiceForRooms(tasks, lattice);
}

int64_t BudgetOf(Choice choice, std::span<const Task> tasks) {
  int64_t cells = 0;
  int64_t sides = 0;  // In a thin grid, a queue's levels cost more than its cells.
  for (const Task& task : tasks) {
    const int64_t legs = task.has_lever() ? 2 : 1;
    cells += legs * task.grid.cells();
    sides += legs * (task.grid.rows + task.grid.cols);
  }
  switch (choice) {
    case kLanes:
      return 32'768 + 4 * cells;
    case kDetour:
      return cells / 2 + 4 * sides;
    case kWavefront:
      return cells + 24 * sides;
    case kRuns:
      return 128 + cells / 16;
    default:
      return Meter::kUnlimited;
  }
}

class AutoSearch final : public Search {
 public:
  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    size_t waiting = 0;  // The tasks from here to `first` go into lanes together.
    for (size_t first = 0; first < tasks.size();) {
      const std::span<const Task> alike = tasks.subspan(first, CountAlike(tasks.subspan(first)));
      const Choice choice = FirstChoice(alike.first(std::min<size_t>(alike.size(), 4)));
      const bool is_shared = choice == kLanes || choice == kRegisters || choice == kDetour;
      const size_t end = first + (is_shared ? alike.size() : 1);
      if (choice != kLanes) {
        SolveInLanes(tasks.first(first).subspan(waiting), outcomes.subspan(waiting), meter);
        Attempt(choice, alike.first(end - first), outcomes.subspan(first), meter);
        waiting = end;
      }
      first = end;
    }
    SolveInLanes(tasks.subspan(waiting), outcomes.subspan(waiting), meter);
  }

  // A strict diagonal needs four open cells in a square, which no lattice has.
  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    if (question.moves == Moves::kEightStrict && question.breaks == 0) {
      std::vector<Leg*> lattices, others;
      for (Leg* leg : legs) (leg->lattice.shift == 1 ? lattices : others).push_back(leg);
      Question straight = question;
      straight.moves = Moves::kFour;
      Answer(straight, lattices, arena, meter);
      router_.Answer(question, others, arena, meter);
    } else if (question.moves == Moves::kFour && question.breaks == 0 &&
               question.jobs == kLengthJob) {
      Search::Answer(question, legs, arena, meter);
    } else {
      router_.Answer(question, legs, arena, meter);
    }
  }

 private:
  // Sampling a small maze costs a good part of solving it, so a run of one size is classified by
  // its first.
  static size_t CountAlike(std::span<const Task> tasks) {
    const Grid& grid = tasks[0].grid;
    size_t count = 1;
    while (count < tasks.size() && tasks[count].grid.rows == grid.rows &&
           tasks[count].grid.cols == grid.cols && grid.cols <= 64) {
      ++count;
    }
    return count;
  }

  void SolveInLanes(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) {
    constexpr size_t kFewestInLanes = 4;
    if (tasks.size() >= kFewestInLanes) return Attempt(kLanes, tasks, outcomes, meter);
    for (size_t i = 0; i < tasks.size(); ++i) {
      const Grid& grid = tasks[i].grid;
      const Lattice lattice = FindLattice(grid);
      const bool has_rooms = lattice.shift == 1 || lattice.LongerSide(grid) <= 32;
      Attempt(has_rooms ? SafeChoice(grid, lattice) : kDetour, tasks.subspan(i, 1),
              outcomes.subspan(i), meter);
    }
  }

  void Attempt(Choice choice, std::span<const Task> tasks, std::span<Outcome> outcomes,
               Meter& meter) {
    if (choice == kTranspose) {
      const Task& task = tasks[0];
      if (!task.has_lever() && IsDirect(task)) {  // As `detour` would find, before any sweep.
        meter.Add(DirectRouteWork(task.start, task.goal));
        outcomes[0] = {Manhattan(task.start, task.goal), kChoiceNames[kDetour]};
        return;
      }
      const Task turned = Transposed(task, transposed_);
      return Solve({&turned, 1}, outcomes.first(1), meter);
    }
    Run(choice, tasks, outcomes, meter);
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (outcomes[i].length != kGaveUp || meter.late()) continue;
      const Grid& grid = tasks[i].grid;
      if (grid.cells() > kSmallScratchBytes) searches_[choice].reset();
      Run(SafeChoice(grid, FindLattice(grid)), tasks.subspan(i, 1), outcomes.subspan(i), meter);
    }
  }

  void Run(Choice choice, std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) {
    std::unique_ptr<Search>& search = searches_[choice];
    if (search == nullptr) search = FindKernel(kChoiceNames[choice]).make();
    meter.Allow(BudgetOf(choice, tasks));
    outcomes = outcomes.first(tasks.size());
    for (Outcome& outcome : outcomes) outcome.kernel = kChoiceNames[choice];
    search->Solve(tasks, outcomes, meter);
  }

  std::array<std::unique_ptr<Search>, kChoices> searches_;
  Scratch<uint64_t> transposed_;
  JobRouter router_;
};

}  // namespace

Kernel AutoKernel() {
  return {
      .name = "auto",
      .summary = "chooses for each maze, and changes kernel when a guess goes wrong",
      .skills = kEverySkill,
      .scratch_bytes = [](const Task& task) { return 48 * task.grid.word_count(); },
      // Mazes are timed one by one, unless they are likely to be solved together.
      .group_cells = [](const Task& task) { return task.grid.cols <= 65 ? int64_t{1} << 20 : 0; },
      .make = MakeSearch<AutoSearch>};
}

}  // namespace bitmaze
