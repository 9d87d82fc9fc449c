#pragma once

#include <memory>
#include <optional>

#include "app/jobs/job_spec.h"
#include "app/jobs/row_job.h"

namespace bitmaze {

// Where the rows of a run go: files, or a table in memory.
class Destination {
 public:
  virtual ~Destination() = default;

  // May be called from several threads at once.
  virtual std::unique_ptr<RowWriter> NewWriter() const = 0;
  // The part of an earlier attempt that this one goes on with; its `from` is where that stopped.
  virtual std::optional<InputSource::Part> Resume() { return std::nullopt; }
  // Runs the pipeline over the source, which holds `part`, and keeps the output.
  virtual void Fill(const InputSource::Part& part, Source& source, Job& job,
                    const PipelineOptions& pipeline) = 0;
  // Takes back every row. False if they are out of reach.
  virtual bool Withdraw() = 0;
};

// Runs a configured job over the spec's inputs. Batch::first_ordinal counts from the start of all
// inputs, also in a shard or after a resume. Throws UsageError or FileError.
Remarks Run(JobSpec& spec, RowJob& job, Destination& destination, const PipelineOptions& pipeline);

}  // namespace bitmaze
