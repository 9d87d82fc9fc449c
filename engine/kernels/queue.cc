// The judge: breadth-first search as in a textbook, with nothing clever to get wrong. It shares no
// search and no tally with the other kernels. Paths and counts are those of rules/queue_search.h.

#include <algorithm>
#include <vector>

#include "engine/query.h"
#include "engine/rules/queue_search.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

class PlainQueue final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    int64_t length = kNoRoute;
    Spread(grid, from, Moves::kFour, meter, [&](Cell cell, int64_t depth) {
      if (cell == to) length = depth;
      return cell != to;
    });
    return length;
  }

  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    QueueSearch search(question.order, question.limits);
    for (Leg* leg : legs) {
      if (question.is_exhaustive()) Survey(question, *leg, meter);
      if (!question.Wants(kRouteJobs)) continue;
      const Query query = {.starts = {&leg->target, 1},
                           .goals = {&leg->source, 1},
                           .rules = {.moves = question.moves, .breaks = question.breaks}};
      leg->length = search.Solve(leg->grid, query, question.Wants(kPathJob) ? &route_ : nullptr);
      if (leg->length < 0) continue;
      if (question.Wants(kPathJob)) leg->path = arena.Copy<Step>(route_.steps);
      if (question.Wants(kCountJob)) leg->count = arena.Copy(search.Count(leg->grid, query));
    }
    meter.Add(search.TakeWork());
  }

 private:
  static bool CanMove(const Grid& grid, Moves moves, Cell from, Step step) {
    const Cell to = After(from, step);
    if (!grid.Contains(to) || !grid.IsOpen(to)) return false;
    return moves != Moves::kEightStrict ||
           (grid.IsOpen({from.row, to.col}) && grid.IsOpen({to.row, from.col}));
  }

  // Calls `visit(cell, depth)` in order of depth, until it returns false.
  template <class Visit>
  void Spread(const Grid& grid, Cell from, Moves moves, Meter& meter, Visit visit) {
    words_.assign(grid.words, grid.words + grid.word_count());
    const Grid unseen = {words_.data(), grid.rows, grid.cols};
    const auto enter = [&](Cell cell) {
      ClearBit(&words_[cell.row * grid.stride()], cell.col);
      next_.push_back(cell);
    };

    next_.clear();
    enter(from);
    for (int64_t depth = 0; !next_.empty(); ++depth) {
      level_.swap(next_);
      next_.clear();
      meter.Add({.rounds = 1, .cells = std::ssize(level_)});
      for (const Cell cell : level_) {
        if (!visit(cell, depth)) return;
        for (int step = 0; step < StepCount(moves); ++step) {
          const Cell next = After(cell, static_cast<Step>(step));
          if (CanMove(grid, moves, cell, static_cast<Step>(step)) && unseen.IsOpen(next))
            enter(next);
        }
      }
    }
  }

  // Where walls lie between cells, a user's cell is at an odd row and column, and a move is two
  // steps.
  void Survey(const Question& question, Leg& leg, Meter& meter) {
    const Grid& grid = leg.grid;
    const bool has_field = question.Wants(kFieldJob);
    if (has_field) std::fill_n(leg.field, grid.cells(), kNoDistance);
    int64_t length = kNoRoute;
    ShapeCounts shape = {0, 0, 0};
    Spread(grid, leg.source, question.moves, meter, [&](Cell cell, int64_t depth) {
      if (cell == leg.target) length = depth;
      if (has_field) leg.field[cell.row * grid.cols + cell.col] = static_cast<int32_t>(depth);
      if (grid.scale == 2 && (cell.row % 2 == 0 || cell.col % 2 == 0)) return true;
      int neighbours = 0;
      for (int i = 0; i < StepCount(question.moves); ++i) {
        const auto step = static_cast<Step>(i);
        const bool can =
            CanMove(grid, question.moves, cell, step) &&
            (grid.scale == 1 || CanMove(grid, question.moves, After(cell, step), step));
        neighbours += can ? 1 : 0;
      }
      ++shape.reachable;
      shape.dead_ends += neighbours == 1 ? 1 : 0;
      shape.forks += neighbours >= 3 ? 1 : 0;
      return true;
    });
    leg.length = length;
    if (question.Wants(kShapeJob)) leg.shape = shape;
  }

  std::vector<uint64_t> words_;
  std::vector<Cell> level_;
  std::vector<Cell> next_;
  Route route_;
};

}  // namespace

Kernel QueueKernel() {
  return {.name = "queue",
          .summary = "the plain queue that judges the others",
          .skills = kEverySkill,
          .scratch_bytes = [](const Task& task) { return 8 * task.grid.word_count(); },
          .make = MakeSearch<PlainQueue>};
}

}  // namespace bitmaze
