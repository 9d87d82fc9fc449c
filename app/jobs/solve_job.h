#pragma once

#include <memory>
#include <string>

#include "engine/pipeline.h"
#include "io/write/columns.h"
#include "io/write/side_output.h"

namespace bitmaze {

// Gives each record one CSV row, and a part of the side output if there is one.
class SolveJob : public Job {
 public:
  SolveJob(RowLayout layout, bool raw_text, SideOutput* side = nullptr);

  // With its line end.
  std::string header() const;

  std::unique_ptr<Worker> NewWorker() override;
  bool NeedsPrepare() const override { return side_ != nullptr; }
  void Prepare(Batch& batch) override;

 private:
  RowLayout layout_;
  bool raw_text_;
  SideOutput* side_;
};

}  // namespace bitmaze
