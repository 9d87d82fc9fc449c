#include "app/cli/running/replay.h"

#include <memory>

namespace bitmaze {
namespace {

class PrepareOnly : public Job, public Sink {
 public:
  explicit PrepareOnly(Job& job) : job_(job) {}

  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<Idle>(); }
  bool NeedsPrepare() const override { return true; }
  void Prepare(Batch& batch) override { job_.Prepare(batch); }
  void Commit(Batch& /*batch*/, bool /*whole*/) override {}

 private:
  struct Idle : Worker {
    bool Process(Batch& /*batch*/) override { return true; }
  };

  Job& job_;
};

}  // namespace

void ReplayPrepare(Source& source, Job& job, const PipelineOptions& options) {
  PrepareOnly replay(job);
  RunPipeline(source, replay, replay, options);
}

}  // namespace bitmaze
