#pragma once

#include <memory>
#include <span>
#include <string>

#include "app/jobs/array_options.h"
#include "app/jobs/row_job.h"
#include "app/jobs/solve_columns.h"

namespace bitmaze {

// Gives each record one row, and its distances and labels if those are asked for.
class SolveJob : public RowJob {
 public:
  Options options() override;
  // For a caller that takes further outputs.
  ArrayOptions& arrays() { return arrays_; }
  void Configure(JobSpec& spec) override;

  void Begin() override;
  SideOutput* side() override { return array_files_.get(); }
  std::unique_ptr<Worker> NewWorker(std::unique_ptr<RowWriter> writer) override;
  bool NeedsPrepare() const override { return array_files_ != nullptr; }
  void Prepare(Batch& batch) override { array_files_->Prepare(batch); }

 private:
  class SolveWorker;

  std::string column_list_;
  bool path_as_cells_ = false;
  SolveOptions solving_;
  ArrayOptions arrays_;

  JobSpec* spec_ = nullptr;
  Columns<SolveRow> columns_;
  std::unique_ptr<SideOutput> array_files_;
};

}  // namespace bitmaze
