#pragma once

#include "app/jobs/job_spec.h"
#include "app/jobs/row_job.h"
#include "io/write/output_file.h"
#include "io/write/table.h"

namespace bitmaze {

// The bytes that a file would hold.
class MemoryOutput : public Output {
 public:
  void Write(std::string_view more) override {
    bytes.insert(bytes.end(), more.begin(), more.end());
  }
  void Overwrite(int64_t offset, std::string_view other) override {
    other.copy(reinterpret_cast<char*>(bytes.data()) + offset, other.size());
  }
  int64_t size() const override { return std::ssize(bytes); }

  std::vector<uint8_t> bytes;
};

// Applies the spec's values, and runs the job. `sides` gets its further outputs.
// Throws UsageError, FileError or Interrupted.
Table RunToTable(JobSpec& spec, RowJob& job, std::vector<MemoryOutput>* sides = nullptr);

}  // namespace bitmaze
