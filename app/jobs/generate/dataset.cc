#include "app/jobs/generate/dataset.h"

#include <algorithm>
#include <optional>

#include "app/jobs/generate/maze_writer.h"
#include "app/jobs/job_spec.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/write/extensions.h"
#include "io/write/output_file.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

DatasetFormat ChooseFormat(const DatasetPlan& plan) {
  RequireExtension(plan.output, {".jsonl", ".ndjson", ".npy"},
                   "generate writes .txt, .jsonl or .npy");
  const std::string extension = ExtensionOf(plan.output);
  if (extension == ".jsonl" || extension == ".ndjson") return DatasetFormat::kJsonLines;
  if (plan.with_answers) {
    if (extension.empty()) return DatasetFormat::kJsonLines;
    throw UsageError(Cat("a ", extension, " file cannot hold --with-answers; use .jsonl"));
  }
  if (extension != ".npy") return DatasetFormat::kText;
  if (plan.recipe.levers > 0) {
    throw UsageError("a .npy file cannot hold --levers; use .txt or .jsonl");
  }
  return DatasetFormat::kNpy;
}

// Hands out ranges of indices. The workers make the mazes, since they own the scratch memory.
class IndexSource : public Source {
 public:
  explicit IndexSource(const DatasetPlan& plan)
      : count_(plan.count),
        // Small enough that a batch of ordinary mazes never has to pause.
        per_batch_(std::clamp<int64_t>(
            int64_t{Worker::kPauseBytes} / 2 / (plan.recipe.rows * (plan.recipe.cols + 3)), 1,
            1024)) {}

  bool Claim(Batch& batch) override {
    if (next_ == count_) return false;
    batch.first_ordinal = next_;
    next_ += std::min(per_batch_, count_ - next_);
    batch.end.ordinal = next_;
    return true;
  }
  void Load(Batch& /*batch*/) override {}
  bool Settle(Batch& /*batch*/) override { return true; }

 private:
  int64_t count_;
  int64_t per_batch_;
  int64_t next_ = 0;
};

class GenerateWorker : public Worker {
 public:
  GenerateWorker(const DatasetPlan& plan, DatasetFormat format)
      : generator_(plan.recipe), writer_(format), unit_(plan.unit) {
    if (plan.with_answers) solver_.emplace(SolveOptions{.kernel = plan.kernel});
  }

  bool Process(Batch& batch) override {
    for (int64_t index = batch.first_ordinal; index < batch.end.ordinal; ++index) {
      batch.records.push_back(generator_.Make(index, batch.arena));
    }
    if (solver_) {
      batch.results.resize(batch.records.size());
      solver_->Solve(batch.records, batch.results, batch.arena);
    }
    written_ = 0;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    for (; written_ < batch.records.size(); ++written_) {
      if (!writer_.Write(batch.records[written_], AnswerInHand(batch), kPauseBytes, batch.rows)) {
        return false;
      }
    }
    return true;
  }

 private:
  std::string_view AnswerInHand(const Batch& batch) {
    if (!solver_) return {};
    const Result& result = batch.results[written_];
    if (result.route == Result::Route::kUnknown) {
      throw UsageError(
          Cat("maze ", batch.records[written_].index, " cannot be solved: ", result.error));
    }
    if (result.route == Result::Route::kNone) return "-1";
    answer_.Clear();
    AppendLength(batch.records[written_], result.cost, unit_, answer_);
    return answer_.view();
  }

  MazeGenerator generator_;
  MazeWriter writer_;
  Unit unit_;
  std::optional<Solver> solver_;
  TextBuffer answer_;
  size_t written_ = 0;
};

class GenerateJob : public Job, public Sink {
 public:
  explicit GenerateJob(const DatasetPlan& plan) : plan_(plan), format_(ChooseFormat(plan)) {}

  std::unique_ptr<Worker> NewWorker() override {
    return std::make_unique<GenerateWorker>(plan_, format_);
  }

  void Commit(Batch& batch, bool whole) override {
    File().Write(batch.rows.view());
    if (whole) mazes_ = batch.end.ordinal;
  }

  int64_t Finish() {
    const int64_t bytes = File().size();
    File().Close();
    return bytes;
  }

  int64_t mazes() const { return mazes_; }

 private:
  OutputFile& File() {
    if (!file_) {
      file_.emplace(plan_.output);
      if (format_ == DatasetFormat::kNpy) {
        file_->Write(NpyDatasetHeader(plan_.count, plan_.recipe.rows, plan_.recipe.cols));
      }
    }
    return *file_;
  }

  const DatasetPlan& plan_;
  DatasetFormat format_;
  std::optional<OutputFile> file_;
  int64_t mazes_ = 0;
};

// A thread has a few mazes in flight, so huge mazes get fewer threads.
int ThreadsWithinMemory(const MazeRecipe& recipe, int threads) {
  constexpr int64_t kWordsInHand = int64_t{1} << 26;
  const int64_t most =
      std::max<int64_t>(1, kWordsInHand / (recipe.rows * WordsPerRow(recipe.cols)));
  return static_cast<int>(std::min<int64_t>(threads > 0 ? threads : UsableCores(), most));
}

}  // namespace

int64_t WriteDataset(const DatasetPlan& plan, PipelineOptions options) {
  const MazeGenerator checked(plan.recipe);
  RequireKernelFits(plan.kernel, {}, kLengthJob);
  GenerateJob job(plan);
  IndexSource source(plan);
  options.threads = ThreadsWithinMemory(plan.recipe, options.threads);
  try {
    RunPipeline(source, job, job, options);
  } catch (const UsageError& error) {
    if (job.mazes() == 0) throw;
    throw UsageError(Cat(error.what(), " (after the first ", job.mazes(), " mazes)"));
  }
  return job.Finish();
}

}  // namespace bitmaze
