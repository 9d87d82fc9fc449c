// The pipeline that every command runs:
//
//   Claim  ->  Load      ->  Settle, Prepare  ->  Number, Process  ->  Commit
//   in order   parallel      in order             parallel             in order
#pragma once

#include <atomic>
#include <memory>

#include "engine/batch.h"

namespace bitmaze {

class Source {
 public:
  virtual ~Source() = default;

  // Gives the batch a share of the input, without reading it. False if there is none for now.
  virtual bool Claim(Batch& batch) = 0;
  // Reads and parses that share into `records`.
  virtual void Load(Batch& batch) = 0;
  // Sets `first_ordinal` and `end`. False drops the batch; its share will be claimed again.
  virtual bool Settle(Batch& batch) = 0;
  // Gives the records their final index and line.
  virtual void Number(Batch& /*batch*/) {}
  // Tells how long the job took over a batch, on any thread.
  virtual void Processed(const Batch& /*batch*/, int64_t /*took_ns*/) {}
  // Asked when nothing is in flight and Claim has said no: false starts the claiming again.
  virtual bool Finished() const { return true; }
};

// A job's scratch memory and the work that uses it. One batch uses a worker at a time.
class Worker {
 public:
  // A worker that has more output than this for one batch should pause.
  static constexpr size_t kPauseBytes = size_t{1} << 20;

  virtual ~Worker() = default;

  // Does the job on a batch. False pauses: the output so far is committed, and Continue is called
  // until it returns true.
  virtual bool Process(Batch& batch) = 0;
  virtual bool Continue(Batch& /*batch*/) { return true; }
};

// For a job that only wants to see the records.
class IdleWorker : public Worker {
 public:
  bool Process(Batch& /*batch*/) override { return true; }
};

class Job {
 public:
  virtual ~Job() = default;

  // May be called from several threads at once.
  virtual std::unique_ptr<Worker> NewWorker() = 0;
  // For work that must see the batches in order. If a job needs it, the records are numbered first.
  virtual bool NeedsPrepare() const { return false; }
  virtual void Prepare(Batch& /*batch*/) {}
};

class Sink {
 public:
  virtual ~Sink() = default;

  // Takes the batch's output. `whole` is false for each piece but the last of a paused batch.
  virtual void Commit(Batch& batch, bool whole) = 0;
};

struct PipelineOptions {
  int threads = 0;                          // 0: every usable core.
  const std::atomic<bool>* stop = nullptr;  // Once set, nothing more is committed.
};

// Cores that this process may use, given its affinity and, from oneTBB 2022.3, its cgroup's quota.
int UsableCores();

// Returns the totals of the committed batches. If a stage throws, the batches before that one are
// still committed, and the exception is thrown again here. Sets nothing process-wide.
Statistics RunPipeline(Source& source, Job& job, Sink& sink, const PipelineOptions& options);

}  // namespace bitmaze
