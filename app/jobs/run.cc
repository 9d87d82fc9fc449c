#include "app/jobs/run.h"

#include <algorithm>
#include <string>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/pipes.h"

namespace bitmaze {
namespace {

// Gives each worker of a job its writer.
class WritingJob : public Job {
 public:
  WritingJob(RowJob& job, const Destination& destination) : job_(job), destination_(destination) {}

  std::unique_ptr<Worker> NewWorker() override { return job_.NewWorker(destination_.NewWriter()); }
  bool NeedsPrepare() const override { return job_.NeedsPrepare() || job_.kept().has_unmet(); }
  void Prepare(Batch& batch) override {
    if (job_.NeedsPrepare()) job_.Prepare(batch);
    if (!job_.kept().has_unmet()) return;
    for (const Record& record : batch.records) job_.kept().Note(record);
  }

 private:
  RowJob& job_;
  const Destination& destination_;
};

// Shows records to a job's Prepare, and does no other work on them.
class PreparingJob : public Job, public Sink {
 public:
  explicit PreparingJob(RowJob& job) : job_(job) {}

  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<IdleWorker>(); }
  bool NeedsPrepare() const override { return true; }
  void Prepare(Batch& batch) override { job_.Prepare(batch); }
  void Commit(Batch& /*batch*/, bool /*whole*/) override {}

 private:
  RowJob& job_;
};

// A withdrawn pipe is not read again, so only the others stand in the way.
bool CanReadAgain(const JobSpec& spec, const RowJob& job, const CorruptStreams::Causes& withdrawn) {
  std::vector<std::string> paths = job.description().other_inputs;
  paths.insert(paths.end(), spec.inputs.paths.begin(), spec.inputs.paths.end());
  paths.push_back(spec.settings.queries);
  return !spec.inputs.part && std::ranges::none_of(paths, [&](const std::string& path) {
    return ComesOnlyOnce(path) && !(path == "-" && withdrawn.contains("<stdin>"));
  });
}

}  // namespace

Remarks Run(JobSpec& spec, RowJob& job, Destination& destination, const PipelineOptions& pipeline) {
  job.Begin();
  const std::optional<InputSource::Part> resumed = destination.Resume();
  InputSource::Part part = resumed ? *resumed : spec.FindPart(pipeline);
  if (resumed && job.NeedsEveryRecord()) {
    PreparingJob replay(job);
    const InputSource::Part done = {.first = part.first,
                                    .end = std::min(part.from.ordinal, part.end)};
    RunPipeline(*spec.Open(done), replay, replay, pipeline);
  }
  WritingJob writing(job, destination);
  while (true) {
    destination.Fill(part, *spec.Open(part), writing, pipeline);
    if (pipeline.stop != nullptr && *pipeline.stop) return {};
    const CorruptStreams::Causes corrupt = spec.corrupt_streams.WithdrawNoted();
    if (corrupt.empty()) {
      job.kept().RequireMet();
      return job.Finish(spec.shard + 1 == spec.shards);
    }
    if (!CanReadAgain(spec, job, corrupt) || !destination.Withdraw()) {
      const auto& [name, cause] = *corrupt.begin();
      throw FileError(Cat(name, ": ", cause,
                          ". Its rows may be wrong, and only a run from files to files can take "
                          "them back"));
    }
    job.Begin();
    part = spec.FindPart(pipeline);
  }
}

}  // namespace bitmaze
