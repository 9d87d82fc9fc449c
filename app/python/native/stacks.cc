#include "app/python/native/stacks.h"

#include <new>

#include "app/jobs/generate/recipe_options.h"
#include "engine/generate/generator.h"

namespace bitmaze {
namespace {

// Writes each maze straight to its place in the stack.
class StackWorker : public Worker {
 public:
  StackWorker(const MazeRecipe& recipe, Watch& watch, MazeStack& stack)
      : generator_(recipe), watch_(watch), stack_(stack) {}

  bool Process(Batch& batch) override {
    for (int64_t index = batch.first_ordinal; index < batch.end.ordinal; ++index) {
      watch_.Check();
      const Record record = generator_.Make(index, batch.arena);
      const Grid& grid = record.grid;
      uint8_t* wall = &stack_.walls[index * grid.cells()];
      for (int64_t row = 0; row < grid.rows; ++row) {
        for (int64_t col = 0; col < grid.cols; ++col) *wall++ = grid.IsOpen({row, col}) ? 0 : 1;
      }
      Store(record.query.starts, index, stack_.starts);
      Store(record.query.goals, index, stack_.goals);
      Store(record.query.levers, index, stack_.levers);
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

  MazeGenerator generator_;
  Watch& watch_;
  MazeStack& stack_;
};

class StackJob : public Job, public Sink {
 public:
  StackJob(const MazeRecipe& recipe, Watch& watch, MazeStack& stack)
      : recipe_(recipe), watch_(watch), stack_(stack) {}

  std::unique_ptr<Worker> NewWorker() override {
    return std::make_unique<StackWorker>(recipe_, watch_, stack_);
  }
  void Commit(Batch& /*batch*/, bool /*whole*/) override {}

 private:
  const MazeRecipe& recipe_;
  Watch& watch_;
  MazeStack& stack_;
};

}  // namespace

MazeStack GenerateToStack(JobSpec& spec, const std::string& family) {
  MazeRecipe recipe = {.family = family};
  MazeStack stack;
  Options options = RecipeOptions(recipe);
  options.push_back(NumberOption("count", "", stack.count));
  spec.Apply(std::move(options), {"moves", "break", "threads"});
  recipe.moves = spec.settings.moves.value_or(Moves::kFour);
  recipe.breaks = spec.settings.breaks.value_or(0);
  const MazeGenerator checked(recipe);

  const int64_t cells = recipe.rows * recipe.cols;
  if (stack.count > (int64_t{1} << 48) / cells) throw std::bad_alloc();
  stack.shape = {recipe.rows, recipe.cols};
  stack.levers_each = recipe.levers;
  stack.walls.resize(stack.count * cells);
  stack.starts.resize(2 * stack.count);
  stack.goals.resize(2 * stack.count);
  stack.levers.resize(2 * stack.count * recipe.levers);
  RangeSource source(stack.count, MazesPerBatch(4 * cells));
  StackJob job(recipe, spec.watch, stack);
  spec.watch.Run(stack.count == 1 ? 1 : spec.threads, true,
                 [&](const PipelineOptions& pipeline) { RunPipeline(source, job, job, pipeline); });
  return stack;
}

}  // namespace bitmaze
