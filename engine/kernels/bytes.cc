// The queue of search/byte_queue.h, as the linear fallback among cells. Unpacking a long strip
// would cost more than the search where walls cut it, so only the part around the source is taken.

#include <algorithm>
#include <memory>

#include "engine/search/byte_queue.h"
#include "engine/search/scratch.h"
#include "engine/search/shortcuts.h"

namespace bitmaze {
namespace {

class WindowedQueue final : public Search {
 public:
  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    queue_->Solve(tasks, outcomes, meter);
  }

  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    for (Leg* leg : legs) {
      const Grid& grid = leg->grid;
      const ColumnWindow window = WindowAround(grid, leg->source, question.moves, question.breaks);
      if (grid.scale == 1 && !question.is_exhaustive() && IsCutOff(question, *leg, window)) {
        meter.Add({.rounds = 1, .words = WordsPerRow(window.cols)});
        leg->length = kNoRoute;
      } else if (grid.scale == 1 && 2 * window.cols <= grid.cols) {
        AnswerWithin(window, question, *leg, arena, meter);
      } else {
        queue_->Answer(question, {&leg, 1}, arena, meter);
      }
    }
  }

 private:
  // The queue would soon empty a pocket round the source, but not one round the target.
  static bool IsCutOff(const Question& question, const Leg& leg, ColumnWindow window) {
    if (!window.Holds(leg.target)) return true;
    return leg.grid.cols > 64 && question.moves != Moves::kEight && question.breaks == 0 &&
           IsSealedIn(leg.grid, leg.target, leg.source);
  }

  void AnswerWithin(ColumnWindow window, Question question, Leg& leg, Arena& arena, Meter& meter) {
    const bool holds_target = window.Holds(leg.target);
    if (!holds_target) question.jobs &= kShapeJob | kFieldJob;
    const auto inside = [&](Cell cell) { return Cell{cell.row, cell.col - window.first_col}; };
    Leg part = {Crop(leg.grid, window), inside(leg.source),
                inside(holds_target ? leg.target : leg.source)};
    if (question.Wants(kFieldJob)) part.field = field_.Reserve(part.grid.cells());
    Leg* const asked = &part;
    queue_->Answer(question, {&asked, 1}, arena, meter);
    if (part.length == kGaveUp) return;

    leg.length = holds_target ? part.length : kNoRoute;
    leg.path = part.path;
    leg.count = part.count;
    leg.shape = part.shape;
    if (!question.Wants(kFieldJob)) return;
    std::fill_n(leg.field, leg.grid.cells(), kNoDistance);
    for (int64_t row = 0; row < leg.grid.rows; ++row) {
      std::copy_n(part.field + row * window.cols, window.cols,
                  leg.field + row * leg.grid.cols + window.first_col);
    }
  }

  Grid Crop(const Grid& grid, ColumnWindow window) {
    constexpr int64_t kMargin = 8;  // The words that may be read around a grid.
    const int64_t stride = WordsPerRow(window.cols);
    uint64_t* const words = words_.Reserve(grid.rows * stride + 2 * kMargin) + kMargin;
    for (int64_t row = 0; row < grid.rows; ++row) {
      std::copy_n(grid.Row(row) + window.first_col / 64, stride, words + row * stride);
    }
    return {words, grid.rows, window.cols};
  }

  const std::unique_ptr<Search> queue_ = MakeByteQueue(/*branches_in_corridors=*/true);
  Scratch<uint64_t> words_;
  Scratch<int32_t> field_;
};

}  // namespace

Kernel BytesKernel() {
  Kernel kernel = BranchlessKernel();
  kernel.name = "bytes";
  kernel.summary = "the baseline's queue, with branches where the frontier is a corridor";
  kernel.make = MakeSearch<WindowedQueue>;
  return kernel;
}

}  // namespace bitmaze
