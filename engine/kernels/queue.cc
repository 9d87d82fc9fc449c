// The judge: breadth-first search as in a textbook, with nothing clever to get wrong.

#include <vector>

#include "engine/query.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

class QueueSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    words_.assign(grid.words, grid.words + grid.word_count());
    const Grid unseen = {words_.data(), grid.rows, grid.cols};
    const auto visit = [&](Cell cell) {
      ClearBit(&words_[cell.row * grid.stride()], cell.col);
      next_.push_back(cell);
    };

    next_.clear();
    visit(from);
    for (int64_t depth = 0; !next_.empty(); ++depth) {
      level_.swap(next_);
      next_.clear();
      meter.Add({.rounds = 1, .cells = std::ssize(level_)});
      for (const Cell cell : level_) {
        if (cell == to) return depth;
        for (const Step step : kDefaultOrder) {
          const Cell next = After(cell, step);
          if (unseen.Contains(next) && unseen.IsOpen(next)) visit(next);
        }
      }
    }
    return kNoRoute;
  }

 private:
  std::vector<uint64_t> words_;
  std::vector<Cell> level_;
  std::vector<Cell> next_;
};

}  // namespace

Kernel QueueKernel() {
  return {.name = "queue",
          .summary = "the plain queue that judges the others",
          .scratch_bytes = [](const Task& task) { return 8 * task.grid.word_count(); },
          .make = MakeSearch<QueueSearch>};
}

}  // namespace bitmaze
