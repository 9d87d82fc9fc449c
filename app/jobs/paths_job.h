#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "app/jobs/row_job.h"
#include "engine/answers/path_kind.h"

namespace bitmaze {

struct PathsOptions {
  // Without a limit, a list that passes this many paths is cut there, and that is an error.
  static constexpr int64_t kDefaultCut = 10000;

  PathKind kind = PathKind::kShortest;
  std::optional<int64_t> limit;  // For each maze; 0 is all.
  int64_t sample = 0;            // Above 0: this many draws in place of the list.
  int64_t seed = 0;
  bool as_cells = false;
};

// Writes one row for each path. A long list comes in pieces.
class PathsJob : public RowJob {
 public:
  static std::vector<Heading> AllHeadings();

  Options options() override;
  void Configure(JobSpec& spec) override;
  std::unique_ptr<Worker> NewWorker(std::unique_ptr<RowWriter> writer) override;

 private:
  PathsOptions options_;
  JobSpec* spec_ = nullptr;
};

}  // namespace bitmaze
