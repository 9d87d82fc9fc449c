// Chooses a kernel for each maze.

#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

class AutoSearch final : public Search {
 public:
  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    search_->Solve(tasks, outcomes, meter);
    for (Outcome& outcome : outcomes) outcome.kernel = kernel_.name;
  }

 private:
  const Kernel& kernel_ = FindKernel("queue");
  std::unique_ptr<Search> search_ = kernel_.make();
};

}  // namespace

Kernel AutoKernel() {
  return {.name = "auto", .summary = "chooses for each maze", .make = MakeSearch<AutoSearch>};
}

}  // namespace bitmaze
