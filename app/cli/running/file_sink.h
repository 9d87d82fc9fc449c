#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/running/progress_bar.h"
#include "app/jobs/resume/checkpoint.h"
#include "app/jobs/row_job.h"
#include "engine/pipeline.h"
#include "io/write/output_file.h"

namespace bitmaze {

// Writes rows, side output and messages, and knows how far the whole batches reach.
class FileSink : public Sink {
 public:
  // Locks the outputs, and changes none before the first batch. Keeps references to `job` and
  // `bar`.
  FileSink(const std::string& path, std::string header, RowJob& job, ProgressBar& bar);

  // Writing goes on from `start`, whose bytes the partial files must hold.
  void StartAt(Checkpoint start);
  void Commit(Batch& batch, bool whole) override;
  // Empties the files, for another pass, whose messages would only repeat the first's. False if an
  // output is not a file.
  bool Withdraw();

  // These two are for any thread, and never wait for a write.
  // The state after the last whole batch, without fingerprint, hashes, formats and wall time.
  Checkpoint Reached() const;
  // Returns once that much is on the disk.
  void Sync() const;

  // Whether a record had a size or a line, as the one that stands for an empty input has not.
  bool saw_maze() const { return saw_maze_; }
  // Waits for a write that is under way, and completes the partial files. Later batches are
  // ignored.
  void Finish();
  void KeepPartial(bool keep);
  // Gives the files their names.
  void Close();

 private:
  const std::string header_;
  RowJob& job_;
  ProgressBar& bar_;

  std::mutex writing_;
  bool finished_ = false;
  bool tells_messages_ = true;
  bool saw_maze_ = false;
  OutputFile rows_;
  std::deque<OutputFile> sides_;
  std::vector<Output*> side_files_;  // The same.

  mutable std::mutex counting_;
  Checkpoint reached_;
};

}  // namespace bitmaze
