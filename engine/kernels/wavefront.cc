// The detour sweep (see detour.cc) on a skewed copy of the cells or rooms, a vector of words at a
// time. See sweep/skewed_grid.h.
//
// Only a window round the ends is copied. A route that leaves it has more detours than the margin
// is wide, so the window is widened only if that many sweeps do not reach the target.

#include <utility>

#include "engine/routes/shape.h"
#include "engine/search/kernel.h"
#include "engine/search/shortcuts.h"
#include "engine/sweep/skewed_grid.h"
#include "engine/sweep/skewed_routes.h"

namespace bitmaze {
namespace {

int64_t MostBytes(const Grid& grid) { return 2 * grid.cells() + (128 << 20); }

class WavefrontSearch final : public Search {
 public:
  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    for (size_t i = 0; i < tasks.size(); ++i) {
      const Grid& grid = tasks[i].grid;
      outcomes[i].length = SumOfLegs(tasks[i], [&](Cell from, Cell to) {
        meter.Add(DirectRouteWork(from, to));
        if (HasDirectRoute(grid, from, to)) return Manhattan(from, to);
        Leg leg = {grid, from, to, FindLattice(grid)};
        AnswerLeg({}, leg, unused_, meter);
        return leg.length;
      });
    }
  }

  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    for (Leg* leg : legs) AnswerLeg(question, *leg, arena, meter);
  }

 private:
  void AnswerLeg(const Question& question, Leg& leg, Arena& arena, Meter& meter) {
    const Grid& grid = leg.grid;
    // A sealed target would cost sweeps of all the rest, and a sealed source a copy of the window.
    const bool is_sealed = question.breaks == 0 &&
                           (IsSealedIn(grid, leg.target, leg.source) ||
                            (grid.cells() > 1 << 14 && IsSealedIn(grid, leg.source, leg.target)));
    if (is_sealed && !question.is_exhaustive()) {
      leg.length = kNoRoute;
      return;
    }
    std::optional<Rooms> rooms =
        question.breaks > 0 ? Rooms::ForBreaks(leg, question.breaks) : Rooms::Of(leg);
    if (!rooms || rooms->lattice.Cols(grid) > SkewedCounter::kMostCols) return;
    if (!SkewedGrid::Fits(rooms->lattice.Rows(grid), rooms->lattice.Cols(grid), question.breaks,
                          MostBytes(grid))) {
      return;
    }
    // A route is the same either way, and its source costs a sweep for each room, or a mirror.
    const bool is_better_turned = rooms->has_two_sources() != rooms->has_two_targets()
                                      ? rooms->has_two_sources()
                                      : rooms->from[0].col > rooms->to[0].col;
    if (is_better_turned && !question.Wants(kPathJob | kShapeJob))
      std::swap(rooms->from, rooms->to);

    skewed_.Take(grid, *rooms, question.breaks);
    int64_t margin = question.is_exhaustive() ? grid.rows + grid.cols
                                              : (24 + Manhattan(rooms->from[0], rooms->to[0]) / 3) /
                                                    (question.breaks > 0 ? 2 : 1);
    for (;; margin *= 4) {
      skewed_.Load(margin);
      const int64_t most_detours = is_sealed ? 0 : skewed_.is_whole() ? Meter::kUnlimited : margin;
      FindRoute(question, leg, *rooms, most_detours, arena, meter);
      if (leg.length != kNoRoute || skewed_.is_whole()) break;
    }
    if (!question.Wants(kShapeJob) || leg.length == kGaveUp) return;
    if (skewed_.Flood(meter)) {
      leg.shape = ShapeOfRooms(grid, rooms->lattice, skewed_.Reached(), cells_);
    } else {
      leg.length = kGaveUp;
    }
  }

  // Routes from the two rooms beside a doorway differ in parity, so they cannot share sweeps. They
  // tie only if they go by different rooms of the target too.
  void FindRoute(const Question& question, Leg& leg, const Rooms& rooms, int64_t most_detours,
                 Arena& arena, Meter& meter) {
    const bool minds_ties = question.Wants(kPathJob | kCountJob);
    int64_t best = kNoRoute;
    counter_.total.clear();
    for (int side = 0; side < (rooms.has_two_sources() ? 2 : 1); ++side) {
      const int64_t most_moves = best < 0 ? Meter::kUnlimited : minds_ties ? best : best - 1;
      // The second room's route is no longer than the first's, so it stays within the few extra
      // nodes that Load adds to the margin.
      int way = 0;
      const int64_t moves = skewed_.Sweep(rooms.from[side], most_moves,
                                          side == 0 ? most_detours : Meter::kUnlimited, way, meter);
      if (moves == kGaveUp) {
        leg.length = kGaveUp;
        return;
      }
      if (moves == kNoRoute && side == 0) break;
      if (moves == kNoRoute) continue;
      const bool ties = moves == best;
      best = moves;
      leg.length = rooms.Length(moves);
      const Cell first = skewed_.Turned(rooms.to[way]);
      if (question.Wants(kPathJob) &&
          (!ties || way == rooms.PreferredTarget(leg, question.order))) {
        WalkSkewed(skewed_.planes(), first, moves, rooms.shift, question.order,
                   rooms.BeginPath(leg, rooms.to[way], kSkewedWalkSlack, arena));
        rooms.EndPath(leg, rooms.from[side]);
      }
      if (!ties) counter_.total.clear();
      if (question.Wants(kCountJob)) counter_.Add(skewed_.planes(), first);
    }
    leg.length = rooms.Length(best);
    if (question.Wants(kCountJob) && best >= 0) leg.count = counter_.Take(arena);
  }

  SkewedGrid skewed_;
  SkewedCounter counter_;
  Scratch<uint64_t> cells_;
  Arena unused_;
};

}  // namespace

Kernel WavefrontKernel() {
  return {
      .name = "wavefront",
      .summary = "the detour sweep on a skewed grid, four words at a time, and on lattices",
      .skills = {.four = kRouteJobs | kShapeJob, .breaks = kLengthJob},
      .accepts_text = "up to 2^20 columns, unless it is huge and thin",
      .accepts =
          [](const Task& task) {
            const Grid& grid = task.grid;
            return grid.cols <= SkewedCounter::kMostCols &&
                   SkewedGrid::Fits(grid.rows, grid.cols, 0, MostBytes(grid));
          },
      .scratch_bytes =
          [](const Task& task) { return 32 * (task.grid.rows + 64) * (task.grid.stride() + 4); },
      .group_cells = [](const Task&) { return int64_t{0}; },
      .make = MakeSearch<WavefrontSearch>};
}

}  // namespace bitmaze
