#pragma once

#include "app/jobs/job_spec.h"
#include "app/jobs/memory/memory_output.h"
#include "app/jobs/row_job.h"
#include "io/write/table.h"

namespace bitmaze {

// Applies the spec's values, and runs the job. `sides` gets its further outputs.
// Throws UsageError, FileError or Interrupted.
Table RunToTable(JobSpec& spec, RowJob& job, std::vector<MemoryOutput>* sides = nullptr);

}  // namespace bitmaze
