#include "app/jobs/grading/reward.h"

#include <memory>

#include "app/jobs/grading/answer_grader.h"
#include "app/jobs/row_job.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

class RewardJob : public Job, public Sink {
 public:
  RewardJob(JobSpec& spec, const GradingOptions& grading, std::span<const std::string_view> replies)
      : scores(replies.size()), spec_(spec), grading_(grading), replies_(replies) {}

  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<Scorer>(*this); }
  void Commit(Batch& batch, bool /*whole*/) override { mazes += batch.records.size(); }

  std::vector<float> scores;
  size_t mazes = 0;

 private:
  class Scorer : public Worker {
   public:
    explicit Scorer(RewardJob& job)
        : job_(job),
          solver_({.kernel = job.spec_.kernel, .limits = job.spec_.settings.limits}),
          grader_(job.grading_, job.spec_.settings) {}

    bool Process(Batch& batch) override {
      SolveBatch(solver_, job_.spec_, batch);
      for (size_t i = 0, place = batch.first_ordinal;
           i < batch.records.size() && place < job_.scores.size(); ++i, ++place) {
        const Record& record = batch.records[i];
        const Result& truth = batch.results[i];
        Graded graded = grader_.GradeSubmitted(record, truth, {.text = job_.replies_[place]});
        if (graded.grade.verdict == Verdict::kInvalid)
          throw UsageError(Cat("maze ", place, ": ", graded.grade.reason));
        if (graded.grade.verdict > Verdict::kSuboptimal) grader_.FindRest(record, graded);
        job_.scores[place] = static_cast<float>(ScoreOf(record, truth, graded));
      }
      return true;
    }

   private:
    RewardJob& job_;
    Solver solver_;
    AnswerGrader grader_;
  };

  JobSpec& spec_;
  const GradingOptions& grading_;
  std::span<const std::string_view> replies_;
};

}  // namespace

std::vector<float> Rewards(JobSpec& spec, std::span<const std::string_view> replies) {
  constexpr size_t kFewReplies = 1024;  // More threads would only cost their start.
  GradingOptions grading;
  spec.Apply(grading.options());
  RequireKernelFits(spec.kernel, spec.settings, kLengthJob);
  RewardJob job(spec, grading, replies);
  spec.watch.Run(replies.size() < kFewReplies ? 1 : spec.threads, /*checks=*/true,
                 [&](const PipelineOptions& pipeline) {
                   RunPipeline(*spec.Open(spec.FindPart(pipeline)), job, job, pipeline);
                 });
  for (const auto& [name, cause] : spec.corrupt_streams.WithdrawNoted())
    throw FileError(Cat(name, ": ", cause));
  if (job.mazes != replies.size()) {
    throw UsageError(
        Cat("each completion needs its maze, but there are ", replies.size(), " and ", job.mazes));
  }
  return std::move(job.scores);
}

}  // namespace bitmaze
