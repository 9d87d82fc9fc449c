#pragma once

#include <memory>
#include <span>
#include <string>

#include "app/jobs/row_job.h"
#include "app/jobs/solve_columns.h"

namespace bitmaze {

// Gives each record one row, and its field of distances if those are asked for.
class SolveJob : public RowJob {
 public:
  Options options() override;
  // --distances and --distances-to-goal, for a caller that takes a second output.
  Options DistancesOptions();
  void Configure(JobSpec& spec) override;

  void Begin() override;
  SideOutput* side() override { return distances_.get(); }
  std::unique_ptr<Worker> NewWorker(std::unique_ptr<RowWriter> writer) override;
  bool NeedsPrepare() const override { return distances_ != nullptr; }
  void Prepare(Batch& batch) override { distances_->Prepare(batch); }

 private:
  class SolveWorker;

  std::string column_list_;
  bool path_as_cells_ = false;
  SolveOptions solving_;

  JobSpec* spec_ = nullptr;
  Columns<SolveRow> columns_;
  std::unique_ptr<SideOutput> distances_;
};

}  // namespace bitmaze
