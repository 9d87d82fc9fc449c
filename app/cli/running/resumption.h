#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/run.h"
#include "app/jobs/resume/checkpoint.h"

namespace bitmaze {

// One run's dealings with its checkpoint. Without --resume, a run writes one only as it is stopped.
class Resumption {
 public:
  // `inputs` are all that the run reads, and `outputs` all that it writes. Keeps references to
  // `options` and `plan`. Throws UsageError if --resume is asked for and cannot work.
  Resumption(const Invocation& invocation, const RunOptions& options, const RunPlan& plan,
             const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

  bool possible() const { return possible_; }

  // The checkpoint to go on from, if there is one and --resume was given.
  // Throws FileError if it belongs to other inputs, options or outputs.
  std::optional<Checkpoint> Load() const;
  // The bytes that it covers must be on the disk.
  void Save(Checkpoint checkpoint) const;
  void Remove() const;

 private:
  const RunOptions& options_;
  const RunPlan& plan_;
  CheckpointFile file_;
  Fingerprint fingerprint_;
  bool possible_ = false;
};

}  // namespace bitmaze
