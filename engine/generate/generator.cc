#include "engine/generate/generator.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <vector>

#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/generate/end_chooser.h"
#include "engine/generate/families.h"
#include "engine/generate/filters.h"

namespace bitmaze {
namespace {

// The grid has an open cell.
Cell FirstOpenCell(const Grid& grid) {
  int64_t word = 0;
  while (grid.words[word] == 0) ++word;
  return {word / grid.stride(), word % grid.stride() * 64 + std::countr_zero(grid.words[word])};
}

Cell LastOpenCell(const Grid& grid) {
  int64_t word = grid.word_count() - 1;
  while (grid.words[word] == 0) --word;
  return {word / grid.stride(),
          word % grid.stride() * 64 + 63 - std::countl_zero(grid.words[word])};
}

bool HasOpenCells(const Grid& grid, int64_t wanted) {
  for (int64_t word = 0; word < grid.word_count() && wanted > 0; ++word) {
    wanted -= std::popcount(grid.words[word]);
  }
  return wanted <= 0;
}

// An even side only thickens a lattice's outer wall, which would disguise a smaller maze.
int64_t DrawSide(int64_t least, int64_t most, bool odd, MazeRandom& random) {
  if (most <= least) return least;
  if (!odd) return least + random.Below(most - least + 1);
  return (least | 1) + 2 * random.Below((most - (least | 1)) / 2 + 1);
}

}  // namespace

class MazeGenerator::Impl {
 public:
  explicit Impl(const MazeRecipe& recipe) : recipe_(recipe), families_(FamiliesOf(recipe)) {
    CheckFilters(recipe);
    const Rules rules = {.moves = recipe.moves, .breaks = recipe.breaks};
    aims_ = recipe.bins > 0 && recipe.random_ends && !recipe.farthest_ends && recipe.levers <= 1 &&
            WhyNoField({.rules = rules}, false).empty();
    if (aims_ || recipe.farthest_ends) ends_.emplace(recipe.moves);
    if (recipe.needs_route() || recipe.unsolvable) solver_.emplace(SolveOptions());
  }

  Record Make(int64_t index, Arena& arena, const Novelty& novelty) {
    // A family and a size get a few attempts, so that a mild filter does not shift the mixture.
    constexpr int kAttemptsAtOneForm = 8;
    const std::span<Cell> marks(arena.Allocate<Cell>(2 + recipe_.levers), 2 + recipe_.levers);
    const int64_t most_words = recipe_.largest().word_count();
    Canvas canvas = {.words = arena.Allocate<uint64_t>(most_words), .framed = recipe_.framed};
    Record record;
    record.query.starts = marks.subspan(0, 1);
    record.query.goals = marks.subspan(1, 1);
    record.query.levers = marks.subspan(2);
    record.query.rules = {.moves = recipe_.moves, .breaks = recipe_.breaks};
    record.index = index;

    MazeRandom random(recipe_.seed, index);
    Attempts attempts(recipe_, index);
    for (int left = 0; attempts.MayGoOn(); --left) {
      if (left <= 0) {
        DrawForm(canvas, random);
        left = kAttemptsAtOneForm;
      }
      CarveWithRoomForMarks(canvas, random);
      record.grid = canvas.grid();
      PlaceMarks(canvas, marks, random);
      if (solver_ && !MeetsFilters(record, marks, random, attempts)) continue;
      if (!novelty.is_new || novelty.is_new(record)) {
        arena.Resize(canvas.words, most_words, record.grid.word_count());
        return record;
      }
      attempts.CountRepeat();
      left = 0;
    }
    throw UsageError(attempts.WhyAllFailed(novelty.option));
  }

 private:
  // With one family and one size it takes nothing from `random`, as published seeds require.
  void DrawForm(Canvas& canvas, MazeRandom& random) {
    family_ = families_[families_.size() > 1 ? random.Below(std::ssize(families_)) : 0];
    const bool odd = family_->on_lattice && recipe_.framed;
    canvas.rows = DrawSide(recipe_.rows, recipe_.most_rows, odd, random);
    canvas.cols =
        recipe_.square ? canvas.rows : DrawSide(recipe_.cols, recipe_.most_cols, odd, random);
  }

  // In a mixture, a family or a size that is too small for the marks gives way to another.
  void CarveWithRoomForMarks(Canvas& canvas, MazeRandom& random) {
    const int most_forms = families_.size() > 1 || !recipe_.has_one_size() ? 1024 : 1;
    const int64_t marks = 2 + recipe_.levers;
    for (int forms = 1;; ++forms) {
      const double density = recipe_.density.value_or(family_->density.value_or(0));
      const Chance chance = {static_cast<uint32_t>(std::lround(density * Chance::kCertain))};
      CarveFamily(*family_, {canvas, chance, random, scratch_});
      const Grid grid = canvas.grid();
      if (grid.cells() == 1 && recipe_.levers == 0) return;
      if (family_->marks_anywhere ? grid.cells() >= marks : HasOpenCells(grid, marks)) return;
      if (forms == most_forms) {
        throw UsageError(Cat("--levers ", recipe_.levers, ": a ", grid.rows, "x", grid.cols, " ",
                             family_->name, " maze has too few open cells for them and both ends"));
      }
      DrawForm(canvas, random);
    }
  }

  // The start, the goal, then the levers in reading order.
  void PlaceMarks(const Canvas& canvas, std::span<Cell> marks, MazeRandom& random) {
    const Grid grid = canvas.grid();
    auto next = marks.begin();
    if (!recipe_.random_ends || grid.cells() == 1) {
      if (family_->marks_anywhere) {
        canvas.Open({0, 0});
        canvas.Open({grid.rows - 1, grid.cols - 1});
      }
      *next++ = FirstOpenCell(grid);
      *next++ = LastOpenCell(grid);
    }
    while (next != marks.end()) {
      const int64_t place = random.Below(grid.cells());
      const Cell cell = {place / grid.cols, place % grid.cols};
      if (family_->marks_anywhere) canvas.Open(cell);
      if (grid.IsOpen(cell) && std::find(marks.begin(), next, cell) == next) *next++ = cell;
    }
    if (recipe_.farthest_ends) ends_->MoveApart(grid, marks, random);
    std::sort(marks.begin() + 2, marks.end(),
              [](Cell a, Cell b) { return std::tie(a.row, a.col) < std::tie(b.row, b.col); });
  }

  bool MeetsFilters(const Record& record, std::span<Cell> marks, MazeRandom& random,
                    Attempts& attempts) {
    EndChooser::Aim aim;
    if (aims_) {
      aim = ends_->AimAt(attempts.wanted(), record.grid, marks, random);
    } else {
      aim.length = Length(record);
      aim.hit = attempts.wanted().Holds(aim.length);
    }
    if (!aim.hit) attempts.CountMiss(aim.length);
    return aim.hit;
  }

  // -1 with no route.
  int64_t Length(const Record& record) {
    Result result;
    solver_arena_.Reset();
    solver_->Solve({&record, 1}, {&result, 1}, solver_arena_);
    if (result.route == Result::Route::kUnknown) {
      throw UsageError(Cat("maze ", record.index, " cannot be solved: ", result.error));
    }
    return result.route == Result::Route::kFound ? result.cost.straight + result.cost.diagonal : -1;
  }

  MazeRecipe recipe_;
  std::vector<const Family*> families_;
  const Family* family_ = nullptr;  // Of the attempt in hand.
  bool aims_ = false;               // The goal is chosen to give a wanted length.
  CarvingScratch scratch_;
  std::optional<EndChooser> ends_;
  std::optional<Solver> solver_;  // Only where there is a filter.
  Arena solver_arena_;
};

MazeGenerator::MazeGenerator(const MazeRecipe& recipe) : impl_(std::make_unique<Impl>(recipe)) {}
MazeGenerator::~MazeGenerator() = default;

Record MazeGenerator::Make(int64_t index, Arena& arena, const Novelty& novelty) {
  return impl_->Make(index, arena, novelty);
}

}  // namespace bitmaze
