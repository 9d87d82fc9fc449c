#include "app/python/native/stacks.h"

#include <new>
#include <utility>

#include "app/jobs/generate/dataset.h"
#include "app/jobs/generate/generated_source.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

// Writes each maze straight to its place in the stack.
class StackWorker : public Worker {
 public:
  StackWorker(const DatasetPlan& plan, MazeStack& stack) : plan_(plan), stack_(stack) {}

  bool Process(Batch& batch) override {
    const auto [rows, cols] = stack_.shape;
    for (const Record& record : batch.records) {
      const Grid grid = record.grid;
      const int64_t index = record.index;
      for (int64_t row = 0; row < grid.rows; ++row) {
        uint8_t* const walls = &stack_.walls[(index * rows + row) * cols];
        for (int64_t col = 0; col < grid.cols; ++col) walls[col] = grid.IsOpen({row, col}) ? 0 : 1;
      }
      const Cell size = {grid.rows, grid.cols};
      Store({&size, 1}, index, stack_.sizes);
      Store(record.query.starts, index, stack_.starts);
      Store(record.query.goals, index, stack_.goals);
      Store(record.query.levers, index, stack_.levers);
      stack_.splits[index] = static_cast<int64_t>(SplitOf(grid, plan_.splits, hasher_));
    }
    return true;
  }

 private:
  static void Store(std::span<const Cell> cells, int64_t index, std::vector<int64_t>& out) {
    size_t next = 2 * index * cells.size();
    for (const Cell cell : cells) {
      out[next++] = cell.row;
      out[next++] = cell.col;
    }
  }

  const DatasetPlan& plan_;
  MazeStack& stack_;
  MazeHasher hasher_;
};

class StackJob : public Job, public Sink {
 public:
  StackJob(const DatasetPlan& plan, MazeStack& stack) : plan_(plan), stack_(stack) {}

  std::unique_ptr<Worker> NewWorker() override {
    return std::make_unique<StackWorker>(plan_, stack_);
  }
  void Commit(Batch& /*batch*/, bool /*whole*/) override {}

 private:
  const DatasetPlan& plan_;
  MazeStack& stack_;
};

void ApplyToPlan(JobSpec& spec, DatasetPlan& plan, Options more = {}) {
  AppendOptions(more, plan.options(spec));
  if (spec.inspect) spec.inspect(more);
  ApplyOptions(more, spec.values);
  spec.Validate();
  plan.Settle(spec);
}

}  // namespace

MazeStack GenerateToStack(JobSpec& spec, const std::string& family, JobSpec& exclusion) {
  DatasetPlan plan;
  plan.recipe.family = family;
  ApplyToPlan(spec, plan);
  GeneratedSource source(plan, spec.watch);
  if (exclusion.inputs.in_memory() || !exclusion.inputs.paths.empty()) {
    exclusion.threads = spec.threads;
    exclusion.Apply({});
    source.Exclude(exclusion);
  }

  const Grid largest = plan.recipe.largest();
  if (plan.count > (int64_t{1} << 48) / largest.cells()) throw std::bad_alloc();
  MazeStack stack;
  stack.shape = {largest.rows, largest.cols};
  stack.levers_each = plan.recipe.levers;
  stack.walls.assign(plan.count * largest.cells(), 1);
  for (auto* pairs : {&stack.starts, &stack.goals, &stack.sizes}) pairs->resize(2 * plan.count);
  stack.levers.resize(2 * plan.count * stack.levers_each);
  stack.splits.resize(plan.count);
  StackJob job(plan, stack);
  spec.watch.Run(source.ThreadsWithinMemory(spec.threads), true,
                 [&](const PipelineOptions& pipeline) { RunPipeline(source, job, job, pipeline); });
  return stack;
}

void SaveStack(JobSpec& spec) {
  DatasetPlan plan;
  ApplyToPlan(spec, plan,
              {TextOption("output", "FILE", "", plan.output),
               TextOption("answers-to", "FILE", "", plan.answers_to)});
  if ((plan.output + plan.answers_to).find('\0') != std::string::npos) {
    throw UsageError("a path cannot hold a null byte");
  }
  Settings reading;
  reading.wall = "1";
  reading.moves = plan.recipe.moves;
  reading.breaks = plan.recipe.breaks;
  const std::unique_ptr<Source> source =
      SourceOfArrays(spec.inputs.arrays, spec.inputs.marks, reading, false);
  spec.watch.Run(spec.threads, false,
                 [&](const PipelineOptions& pipeline) { WriteDataset(plan, *source, pipeline); });
}

}  // namespace bitmaze
