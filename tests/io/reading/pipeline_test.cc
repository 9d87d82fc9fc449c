#include "engine/pipeline.h"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "engine/cat.h"

namespace bitmaze {
namespace {

// Numbered batches. Each writes its number, and every third one pauses to write a dot as well.
class Counting : public Source, public Job, public Sink {
 public:
  bool Claim(Batch& batch) override {
    batch.first_ordinal = claimed_;
    return claimed_++ < 200;
  }
  void Load(Batch& batch) override {
    if (batch.first_ordinal == failing) throw std::runtime_error("failed");
  }
  bool Settle(Batch& /*batch*/) override { return true; }
  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<Writer>(); }
  void Commit(Batch& batch, bool whole) override {
    written += batch.rows.view();
    if (whole && batch.first_ordinal == stopping) stop = true;
  }

  static std::string Expected(int batches) {
    std::string text;
    for (int i = 0; i < batches; ++i) text += Cat(i, i % 3 == 0 ? "." : "");
    return text;
  }

  int64_t failing = -1;
  int64_t stopping = -1;
  std::atomic<bool> stop = false;
  std::string written;

 private:
  struct Writer : Worker {
    bool Process(Batch& batch) override {
      batch.rows.AppendNumber(batch.first_ordinal);
      batch.statistics.bytes = 1;
      return batch.first_ordinal % 3 != 0;
    }
    bool Continue(Batch& batch) override {
      batch.rows.Append('.');
      return true;
    }
  };

  int64_t claimed_ = 0;
};

TEST(Pipeline, CommitsInOrder) {
  for (const int threads : {1, 2}) {
    Counting run;
    EXPECT_EQ(RunPipeline(run, run, run, {threads}).bytes, 200);
    EXPECT_EQ(run.written, Counting::Expected(200));
  }
}

TEST(Pipeline, KeepsTheBatchesBeforeAnException) {
  for (const int threads : {1, 2}) {
    Counting run;
    run.failing = 50;
    EXPECT_THROW(RunPipeline(run, run, run, {threads}), std::runtime_error);
    EXPECT_EQ(run.written, Counting::Expected(50));
  }
}

TEST(Pipeline, CommitsNothingOnceStopped) {
  for (const int threads : {1, 2}) {
    Counting run;
    run.stopping = 9;
    EXPECT_EQ(RunPipeline(run, run, run, {threads, &run.stop}).bytes, 10);
    EXPECT_EQ(run.written, Counting::Expected(10));
  }
}

}  // namespace
}  // namespace bitmaze
