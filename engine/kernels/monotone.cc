// With enough breaks, the shortest route has no detour. Dynamic programming over the box between
// the ends finds the fewest walls on such a route, in a time that does not depend on the allowance.

#include <algorithm>
#include <cstdlib>

#include "engine/routes/rooms.h"
#include "engine/search/kernel.h"
#include "engine/search/scratch.h"

namespace bitmaze {
namespace {

class MonotoneSearch final : public Search {
 public:
  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    for (Leg* leg : legs) AnswerLeg(question, *leg, arena, meter);
  }

 private:
  static constexpr int64_t kMostKept = int64_t{1} << 25;
  static constexpr uint32_t kNever = INT32_MAX;

  // The box is turned so that the source is its first cell. A path needs all its rows, and a length
  // only the last.
  void AnswerLeg(const Question& question, Leg& leg, Arena& arena, Meter& meter) {
    const Grid grid = leg.grid;
    const Cell source = leg.source;
    const Cell sign = {leg.target.row < source.row ? -1 : 1, leg.target.col < source.col ? -1 : 1};
    const int64_t rows = std::abs(leg.target.row - source.row) + 1;
    const int64_t cols = std::abs(leg.target.col - source.col) + 1;
    const int64_t pitch = question.Wants(kPathJob) ? cols : 0;
    const auto breaks = static_cast<uint32_t>(std::min<int64_t>(question.breaks, kNever - 1));
    if (rows * pitch > kMostKept) return;
    const auto cost_at = [&](int64_t row, int64_t col) {
      const Cell cell = {source.row + sign.row * row, source.col + sign.col * col};
      const bool is_post = grid.scale == 2 && ((cell.row | cell.col) & 1) == 0;
      return (grid.IsOpen(cell) ? 0 : 1) * (is_post ? kNever : 1);
    };

    uint32_t* const fewest = fewest_.Reserve(rows * pitch + cols) + pitch;
    std::fill_n(fewest - pitch, cols, kNever);
    for (int64_t row = 0; row < rows; ++row) {
      uint32_t* const line = fewest + row * pitch;
      uint32_t walls = row == 0 ? 0 : kNever, least = kNever;
      for (int64_t col = 0; col < cols; ++col) {
        line[col] = walls =
            std::min(std::min(walls, line[col - pitch]) + cost_at(row, col), kNever);
        least = std::min(least, walls);
      }
      meter.Add({.rounds = 1, .cells = cols});
      if (least > breaks) return;
    }
    if (fewest[(rows - 1) * pitch + cols - 1] > breaks) return;
    leg.length = rows + cols - 2;
    if (!question.Wants(kPathJob)) return;

    const Step vertical = sign.row > 0 ? Step::kUp : Step::kDown;
    const Step sideways = sign.col > 0 ? Step::kLeft : Step::kRight;
    const bool prefers_vertical = Prefers(question.order, vertical, sideways);
    Step* out = arena.Allocate<Step>(leg.length);
    leg.path = {out, static_cast<size_t>(leg.length)};
    uint32_t left = breaks;
    for (int64_t row = rows - 1, col = cols - 1; row + col > 0; left -= cost_at(row, col)) {
      const bool may_climb = row > 0 && fewest[(row - 1) * pitch + col] <= left;
      const bool may_cross = col > 0 && fewest[row * pitch + col - 1] <= left;
      const bool climbs = may_climb && (prefers_vertical || !may_cross);
      *out++ = climbs ? vertical : sideways;
      --(climbs ? row : col);
    }
  }

  Scratch<uint32_t> fewest_;  // Walls from the source to each cell, itself included.
};

}  // namespace

Kernel MonotoneKernel() {
  return {.name = "monotone",
          .summary = "the fewest walls on a route with no detour, for any number of breaks",
          .skills = {.four = 0, .breaks = kLengthJob | kPathJob},
          .accepts_text = "mazes in which the breaks allow a route with no detour",
          .make = MakeSearch<MonotoneSearch>};
}

}  // namespace bitmaze
