#include "app/python/native/stacks.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "app/jobs/generate/recipe_options.h"
#include "engine/cat.h"
#include "engine/distances/distance_field.h"
#include "engine/errors.h"
#include "engine/generate/generator.h"
#include "engine/scale.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

// Puts the field of each sound record into Batch::side, and refuses those that have none.
class FieldWorker : public Worker {
 public:
  explicit FieldWorker(bool to_goal) : to_goal_(to_goal) {}

  bool Process(Batch& batch) override {
    for (Record& record : batch.records) {
      if (record.refusal != Refusal::kNone) continue;
      const Query& query = record.query;
      if (query.rules.keys || query.rules.breaks != 0) {
        throw UsageError("distances cannot be combined with --keys or --break");
      }
      try {
        const auto field =
            field_.Compute(record.grid, to_goal_ ? query.goals : query.starts, query.rules.moves);
        batch.side.Append({reinterpret_cast<const char*>(field.data()), field.size_bytes()});
        if (std::find(field.begin(), field.end(), 0) != field.end()) continue;
        Complain(record, to_goal_ ? "the goal is on a wall" : "the start is on a wall", batch);
      } catch (const LimitReached& limit) {
        record.refusal = Refusal::kLimit;
        record.error = batch.arena.Copy(std::string_view(limit.what()));
      }
    }
    return true;
  }

 private:
  bool to_goal_;
  DistanceField field_;
};

class FieldJob : public Job, public Sink {
 public:
  FieldJob(bool to_goal, Watch& watch, DistanceStack& stack)
      : to_goal_(to_goal), watch_(watch), stack_(stack) {}

  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<FieldWorker>(to_goal_); }

  void Commit(Batch& batch, bool /*whole*/) override {
    watch_.Check();
    const char* field = batch.side.view().data();
    for (const Record& record : batch.records) {
      const bool sound = record.refusal == Refusal::kNone;
      const Shape shape = {UserRows(record.grid), UserCols(record.grid)};
      if (sound && stack_.shape.rows == 0) stack_.shape = shape;
      const int64_t cells = stack_.shape.rows * stack_.shape.cols;
      stack_.distances.resize(++stack_.count * cells, kNoDistance);
      if (!sound) {
        Complain(record, record.error, batch);
        continue;
      }
      const size_t bytes = shape.rows * shape.cols * sizeof(int32_t);
      if (shape.rows == stack_.shape.rows && shape.cols == stack_.shape.cols) {
        std::memcpy(&stack_.distances[(stack_.count - 1) * cells], field, bytes);
      } else {
        Complain(record, Cat("the maze is ", shape.rows, "x", shape.cols, ", unlike the first"),
                 batch);
      }
      field += bytes;
    }
    stack_.errors += batch.messages.view();
  }

 private:
  bool to_goal_;
  Watch& watch_;
  DistanceStack& stack_;
};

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

DistanceStack DistancesToStack(Call& call) {
  bool to_goal = false;
  call.Configure({FlagOption("distances-to-goal", "", to_goal)});
  call.settings.needs_start = !to_goal;
  DistanceStack stack;
  FieldJob job(to_goal, call.watch, stack);
  call.Run(job, job, true);
  return stack;
}

MazeStack GenerateToStack(Call& call, const std::string& family) {
  MazeRecipe recipe = {.family = family};
  MazeStack stack;
  Options options = RecipeOptions(recipe);
  options.push_back(NumberOption("count", "", stack.count));
  call.Configure(std::move(options), {"moves", "break", "threads"});
  recipe.moves = call.settings.moves.value_or(Moves::kFour);
  recipe.breaks = call.settings.breaks.value_or(0);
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
  StackJob job(recipe, call.watch, stack);
  call.watch.Run(stack.count == 1 ? 1 : call.threads, true,
                 [&](const PipelineOptions& pipeline) { RunPipeline(source, job, job, pipeline); });
  return stack;
}

}  // namespace bitmaze
