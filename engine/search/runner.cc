#include "engine/search/runner.h"

#include <vector>

#include "engine/clock.h"

namespace bitmaze {

class KernelRunner::Impl {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to) {
    unseen_.assign(grid.words, grid.words + grid.word_count());
    level_ = {from};
    ClearBit(&unseen_[from.row * grid.stride()], from.col);
    const Grid unseen = {unseen_.data(), grid.rows, grid.cols};
    for (int64_t depth = 0; !level_.empty(); ++depth) {
      next_.clear();
      for (const Cell cell : level_) {
        if (cell == to) return depth;
        for (const Step step : kDefaultOrder) {
          const Cell next = After(cell, step);
          if (!unseen.Contains(next) || !unseen.IsOpen(next)) continue;
          ClearBit(&unseen_[next.row * grid.stride()], next.col);
          next_.push_back(next);
        }
      }
      level_.swap(next_);
    }
    return kNoRoute;
  }

 private:
  std::vector<uint64_t> unseen_;
  std::vector<Cell> level_, next_;
};

KernelRunner::KernelRunner(std::string_view /*kernel*/) : impl_(std::make_unique<Impl>()) {}
KernelRunner::~KernelRunner() = default;

void KernelRunner::Solve(std::span<const Task> tasks, std::span<Outcome> outcomes) {
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Task& task = tasks[i];
    const int64_t began = NowNs();
    const Cell middle = task.has_lever() ? task.lever : task.start;
    const int64_t first = impl_->Distance(task.grid, task.start, middle);
    const int64_t second = first < 0 ? first : impl_->Distance(task.grid, middle, task.goal);
    outcomes[i] = {second < 0 ? kNoRoute : first + second, "queue", NowNs() - began};
  }
}

}  // namespace bitmaze
