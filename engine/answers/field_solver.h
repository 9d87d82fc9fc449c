#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/answers/solver.h"
#include "engine/rules/survey.h"
#include "engine/search/runner.h"
#include "engine/search/scratch.h"

namespace bitmaze {

// Computes whole distance fields for the Solver.
class FieldSolver {
 public:
  // What came of a record's field.
  struct Report {
    int64_t length = kGaveUp;  // From its start to its goal, if the field shows that.
    std::string_view kernel;
    int64_t time_ns = 0;
    std::string_view error;  // The field is then all kNoDistance.
    Status status = Status::kLimit;
  };

  FieldSolver(const SolveOptions& options, KernelRunner& runner);

  // Fills each field that is not null. The reports last until the next call.
  std::span<const Report> Fill(std::span<const Record> records, std::span<int32_t* const> fields,
                               Arena& arena);

 private:
  void FillFromOneSource(std::span<const size_t> places, std::span<const Record> records,
                         std::span<int32_t* const> fields, Arena& arena);
  void FillFromSeveral(const Record& record, int32_t* field, Report& report, Arena& arena);
  bool AgreesWithQueue(const Leg& leg, Arena& arena);
  std::span<const Cell> SourcesOf(const Record& record) const;

  const SolveOptions& options_;
  KernelRunner& runner_;
  Question question_;
  std::vector<Report> reports_;
  std::vector<size_t> places_;
  std::vector<Leg> legs_;
  std::vector<Leg*> asked_;
  Scratch<int32_t> rasters_;  // For mazes whose walls lie between cells.
};

}  // namespace bitmaze
