#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/file_options.h"
#include "app/jobs/job_spec.h"
#include "app/jobs/resume/checkpoint.h"
#include "app/jobs/row_job.h"

namespace bitmaze {

// One run's dealings with its checkpoint. Without --resume, a run writes one only as it is stopped.
class Resumption {
 public:
  // `inputs` are all that the run reads. Keeps references to its arguments. Throws UsageError if
  // --resume is asked for and cannot work.
  Resumption(const JobSpec& spec, const RowJob::Description& job, const FileOptions& options,
             const std::vector<std::string>& inputs);

  bool possible() const { return possible_; }

  // The checkpoint to go on from, if there is one and --resume was given; the partial files then
  // hold its bytes. Throws FileError if it belongs to other inputs, options or outputs.
  std::optional<Checkpoint> Load() const;
  // The bytes that it covers must be on the disk.
  void Save(Checkpoint checkpoint) const;
  void Remove() const;

 private:
  // Nothing if an input gives no assurance that it stays the same.
  std::optional<Fingerprint> FingerprintUnder(const Settings& settings) const;

  const JobSpec& spec_;
  const RowJob::Description& job_;
  const FileOptions& options_;
  const std::vector<std::string>& inputs_;
  CheckpointFile file_;
  Fingerprint fingerprint_;
  bool has_file_;
  bool possible_ = false;
};

}  // namespace bitmaze
