#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "app/cli/run.h"
#include "app/cli/running/progress_bar.h"
#include "app/jobs/resume/checkpoint.h"
#include "engine/pipeline.h"
#include "io/write/output_file.h"

namespace bitmaze {

// Writes rows, side output and messages, and knows how far the whole batches reach.
// The files are opened for the first batch, so that a run that fails sooner leaves them as they
// are.
class FileSink : public Sink {
 public:
  // Writing goes on from `start`. Keeps references to `plan` and `bar`.
  FileSink(std::string path, const RunPlan& plan, Checkpoint start, ProgressBar& bar);

  void Commit(Batch& batch, bool whole) override;

  // These two are for any thread, and never wait for a write.
  // The state after the last whole batch, without fingerprint, hashes, formats and wall time.
  Checkpoint Reached() const;
  // Returns once that much is on the disk. Only after a batch has been committed.
  void Sync() const;

  // Waits for a write that is under way, and completes the files. Later batches are ignored.
  void Finish();
  void Close();

 private:
  void Open();

  const std::string path_;
  const RunPlan& plan_;
  ProgressBar& bar_;

  std::mutex writing_;
  bool finished_ = false;
  std::optional<OutputFile> rows_;
  std::optional<OutputFile> side_;

  mutable std::mutex counting_;
  Checkpoint reached_;
};

}  // namespace bitmaze
