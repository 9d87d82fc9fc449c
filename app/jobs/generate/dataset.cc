#include "app/jobs/generate/dataset.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "app/jobs/generate/maze_writer.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/write/extensions.h"

namespace bitmaze {
namespace {

// A batch's mazes are in its `rows`, and their answers in its `side`. This says which file gets
// which bytes of those.
struct FilePieces : Attachment {
  struct Piece {
    size_t split = 0;
    int64_t n = 0;  // The place of its first maze in the whole set.
    int64_t whole_mazes = 0;
    size_t mazes_end = 0;
    size_t answers_end = 0;
  };

  std::vector<Piece> items;
};

class DatasetWorker : public Worker {
 public:
  DatasetWorker(const DatasetPlan& plan, const MazeStyle& style)
      : plan_(plan), writer_(style), alone_(NamesEachMaze(plan.output)) {
    if (!plan.with_answers && plan.answers_to.empty()) return;
    solver_.emplace(SolveOptions{.kernel = plan.kernel, .wanted = {.path = style.shows_path}});
  }

  bool Process(Batch& batch) override {
    order_.clear();
    for (const Record& record : batch.records) {
      const std::string_view fault =
          record.refusal != Refusal::kNone ? record.error : writer_.WhyUnfit(record);
      if (!fault.empty())
        throw UsageError(Cat("maze ", record.index, " cannot be written: ", fault));
      order_.emplace_back(SplitOf(record.grid, plan_.splits, hasher_), order_.size());
    }
    // Each file then gets one write from a batch.
    if (!plan_.splits.empty()) std::ranges::sort(order_);
    if (solver_) Solve(batch);
    if (batch.job_state == nullptr) batch.job_state = std::make_unique<FilePieces>();
    written_ = 0;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    std::vector<FilePieces::Piece>& pieces = static_cast<FilePieces&>(*batch.job_state).items;
    pieces.clear();
    for (; written_ < order_.size(); ++written_) {
      const auto [split, place] = order_[written_];
      const Record& record = batch.records[place];
      const Result* const stored = plan_.with_answers ? &batch.results[place] : nullptr;
      const bool is_whole = writer_.Write(record, batch.rows, kPauseBytes, stored);
      if (is_whole && !plan_.answers_to.empty()) {
        writer_.WriteAnswer(record, batch.results[place], batch.side);
      }
      if (alone_ || pieces.empty() || pieces.back().split != split) {
        pieces.push_back({split, record.index});
      }
      pieces.back().mazes_end = batch.rows.size();
      pieces.back().answers_end = batch.side.size();
      if (!is_whole) return false;
      ++pieces.back().whole_mazes;
    }
    return true;
  }

 private:
  void Solve(Batch& batch) {
    batch.results.resize(batch.records.size());
    solver_->Solve(batch.records, batch.results, batch.arena);
    for (size_t i = 0; i < batch.results.size(); ++i) {
      const Result& result = batch.results[i];
      if (result.error.empty()) continue;
      throw UsageError(Cat("maze ", batch.records[i].index, " cannot be solved: ", result.error));
    }
  }

  const DatasetPlan& plan_;
  MazeWriter writer_;
  const bool alone_;
  MazeHasher hasher_;
  std::optional<Solver> solver_;
  std::vector<std::pair<size_t, size_t>> order_;  // Each maze's split, and its place in the batch.
  size_t written_ = 0;
};

class DatasetJob : public Job, public Sink {
 public:
  DatasetJob(const DatasetPlan& plan, const DatasetGuards& guards)
      : plan_(plan), style_(StyleOfFiles(plan)), mazes_(plan.output, plan.splits, guards.mazes) {
    if (!plan.answers_to.empty()) answers_.emplace(plan.answers_to, plan.splits, guards.answers);
    totals_.mazes.resize(std::max<size_t>(plan.splits.size(), 1));
  }

  std::unique_ptr<Worker> NewWorker() override {
    return std::make_unique<DatasetWorker>(plan_, style_);
  }

  void Commit(Batch& batch, bool /*whole*/) override {
    FilePieces::Piece before;
    for (const FilePieces::Piece& piece : static_cast<FilePieces&>(*batch.job_state).items) {
      const std::string_view mazes = batch.rows.view().substr(0, piece.mazes_end);
      Append(mazes_.For(piece.split, piece.n), mazes.substr(before.mazes_end));
      if (answers_) {
        const std::string_view answers = batch.side.view().substr(0, piece.answers_end);
        answers_->For(piece.split, piece.n).Write(answers.substr(before.answers_end));
      }
      totals_.mazes[piece.split] += piece.whole_mazes;
      before = piece;
    }
  }

  DatasetTotals Finish() {
    if (style_.format == DatasetFormat::kNpy && !NamesEachMaze(plan_.output)) {
      for (size_t split = 0; split < totals_.mazes.size(); ++split) {
        OutputFile& file = mazes_.For(split, 0);
        Append(file, "");
        if (!plan_.splits.empty()) file.Overwrite(0, NpyHeaderFor(totals_.mazes[split]));
      }
    }
    if (answers_) answers_->Close();
    mazes_.Close();
    return totals_;
  }

 private:
  std::string NpyHeaderFor(int64_t count) const {
    return NpyDatasetHeader(count, plan_.recipe.rows, plan_.recipe.cols);
  }

  // An array starts with its count of mazes. That of a split is put right at the end.
  void Append(OutputFile& file, std::string_view bytes) {
    const int64_t before = file.size();
    if (style_.format == DatasetFormat::kNpy && before == 0) {
      file.Write(NpyHeaderFor(NamesEachMaze(plan_.output) ? 1 : plan_.count));
    }
    file.Write(bytes);
    totals_.bytes += file.size() - before;
  }

  const DatasetPlan& plan_;
  const MazeStyle style_;
  PatternFiles mazes_;
  std::optional<PatternFiles> answers_;
  DatasetTotals totals_;
};

}  // namespace

MazeStyle StyleOfFiles(const DatasetPlan& plan) {
  if (plan.splits.empty() && NamesEachSplit(plan.output)) {
    throw UsageError("a name with {split} needs --split, such as --split train=0.9,test=0.1");
  }
  if (!plan.splits.empty() && !NamesEachSplit(plan.output)) {
    throw UsageError("--split needs an output with {split} in its name, such as -o '{split}.txt'");
  }
  if (!plan.answers_to.empty()) {
    RequireExtension(plan.answers_to, {}, "--answers-to writes lines of text");
    if (NamesEachMaze(plan.answers_to) != NamesEachMaze(plan.output) ||
        NamesEachSplit(plan.answers_to) != NamesEachSplit(plan.output)) {
      throw UsageError(
          "--answers-to must have {n} and {split} if the output has them, and not otherwise");
    }
    if (plan.answers_to == plan.output) {
      throw UsageError(Cat("two outputs would both go to ", plan.output));
    }
  }
  return StyleOf(plan, NamesEachMaze(plan.output));
}

DatasetTotals WriteDataset(const DatasetPlan& plan, Source& source, const PipelineOptions& pipeline,
                           const DatasetGuards& guards) {
  DatasetJob job(plan, guards);
  RunPipeline(source, job, job, pipeline);
  if (pipeline.stop != nullptr && *pipeline.stop) throw Interrupted();
  return job.Finish();
}

}  // namespace bitmaze
