#include "engine/search/runner.h"

#include <algorithm>
#include <vector>

namespace bitmaze {
namespace {

// Far above what a kernel needs on the mazes that suit it, yet it keeps the time linear.
constexpr int64_t kNamedKernelBudgetPerCell = 1024;
// More scratch than this is given back after the span that needed it.
constexpr int64_t kKeptScratchBytes = int64_t{32} << 20;

// A kernel and its scratch, which is made on first use.
class LoadedKernel {
 public:
  explicit LoadedKernel(std::string_view name) : kernel_(FindKernel(name)) {}

  void Run(std::span<const Task> tasks, std::span<Outcome> outcomes, int64_t budget_per_cell) {
    if (tasks.empty()) return;
    if (search_ == nullptr) search_ = kernel_.make();
    Meter meter;
    RunKernel(kernel_, *search_, tasks, outcomes, meter, budget_per_cell);
    const auto by_size = [](const Task& task) { return task.grid.word_count(); };
    const Task& largest = *std::ranges::max_element(tasks, {}, by_size);
    if (kernel_.scratch_bytes(largest) > kKeptScratchBytes) search_.reset();
  }

  void Run(const Question& question, Legs legs, Arena& arena, Budget budget) {
    if (legs.empty()) return;
    if (search_ == nullptr) search_ = kernel_.make();
    Meter meter;
    RunKernel(kernel_, *search_, question, legs, arena, meter, budget);
    const auto is_large = [](const Leg* leg) { return 2 * leg->grid.cells() > kKeptScratchBytes; };
    if (std::ranges::any_of(legs, is_large)) search_.reset();
  }

  const Kernel& kernel() const { return kernel_; }

 private:
  const Kernel& kernel_;
  std::unique_ptr<Search> search_;
};

}  // namespace

class KernelRunner::Impl {
 public:
  explicit Impl(std::string_view name) : named_(name) {}

  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes) {
    if (!is_named() || !named_.kernel().has_lengths()) {
      fallback_.Run(tasks, outcomes, Meter::kUnlimited);
      return;
    }
    for (size_t first = 0; first < tasks.size();) {
      size_t end = first;
      while (end < tasks.size() && named_.kernel().accepts(tasks[end])) ++end;
      named_.Run(tasks.subspan(first, end - first), outcomes.subspan(first, end - first),
                 kNamedKernelBudgetPerCell);
      if (end < tasks.size()) outcomes[end++] = {kGaveUp};
      first = end;
    }
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (outcomes[i].length != kGaveUp) continue;
      const int64_t wasted_ns = outcomes[i].time_ns;
      fallback_.Run(tasks.subspan(i, 1), outcomes.subspan(i, 1), Meter::kUnlimited);
      outcomes[i].time_ns += wasted_ns;
    }
  }

  void Answer(const Question& question, Legs legs, Arena& arena) {
    const Kernel& kernel = named_.kernel();
    if (!is_named() || !kernel.skills.Cover(question))
      return fallback_.Run(question, legs, arena, {});
    chosen_.clear();
    std::ranges::copy_if(legs, std::back_inserter(chosen_), [&](const Leg* leg) {
      return kernel.accepts({leg->grid, leg->source, leg->target});
    });
    named_.Run(question, chosen_, arena,
               {.fixed = 1 << 20, .per_64_cells = 64 * kNamedKernelBudgetPerCell});
    chosen_.clear();
    std::ranges::copy_if(legs, std::back_inserter(chosen_), [](const Leg* leg) {
      return leg->length == kGaveUp && leg->limit.empty();
    });
    fallback_.Run(question, chosen_, arena, {});
  }

  std::string_view name() const { return is_named() ? named_.kernel().name : "planes"; }

 private:
  bool is_named() const { return &named_.kernel() != &fallback_.kernel(); }

  std::vector<Leg*> chosen_;
  LoadedKernel named_;
  LoadedKernel fallback_{"auto"};
};

KernelRunner::KernelRunner(std::string_view kernel) : impl_(std::make_unique<Impl>(kernel)) {}
KernelRunner::~KernelRunner() = default;

void KernelRunner::Solve(std::span<const Task> tasks, std::span<Outcome> outcomes) {
  impl_->Solve(tasks, outcomes);
}

void KernelRunner::Answer(const Question& question, Legs legs, Arena& arena) {
  impl_->Answer(question, legs, arena);
}

std::string_view KernelRunner::name() const { return impl_->name(); }

}  // namespace bitmaze
