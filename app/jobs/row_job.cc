#include "app/jobs/row_job.h"

#include <array>
#include <span>

#include "engine/clock.h"

namespace bitmaze {
namespace {

bool MayTakeLong(const Record& record) {
  const Query& query = record.query;
  const bool breaks_many = query.rules.breaks * record.grid.cells() > 1 << 20;
  return query.rules.keys || query.rules.all_goals || breaks_many || query.levers.size() > 1 ||
         record.shared != nullptr;
}

}  // namespace

Options RowJob::AllOptions() {
  Options all = options();
  all.push_back(kept_.option());
  return all;
}

void RowJob::SetUp(JobSpec& spec) {
  Configure(spec);
  kept_.Choose(spec, description_.headings);
}

Option PathFormOption(bool& as_cells) {
  static constexpr std::array<std::string_view, 2> kForms = {"moves", "cells"};
  return {"path-as", "moves|cells", "write a path as DDRR or as [[0,0],[1,0]] (default: moves)",
          [&as_cells](std::string_view form) { as_cells = ParseChoice(form, kForms) == 1; }};
}

// A caller that can be interrupted waits for at most one search that may take long.
void SolveBatch(Solver& solver, JobSpec& spec, Batch& batch, size_t begin,
                std::span<int32_t* const> fields) {
  const int64_t began = NowNs();
  const std::span<const Record> records = batch.records;
  const size_t stop = fields.empty() ? records.size() : begin + fields.size();
  batch.results.resize(records.size());
  for (size_t first = begin, end = begin; first < stop; first = end) {
    if (!spec.watch.can_interrupt()) end = stop;
    while (end < stop && !MayTakeLong(records[end++]) && !spec.slow) continue;
    spec.watch.Check();
    solver.Solve(records.subspan(first, end - first),
                 std::span(batch.results).subspan(first, end - first), batch.arena,
                 fields.empty() ? fields : fields.subspan(first - begin, end - first));
  }
  batch.statistics.solve_ns += NowNs() - began;
}

}  // namespace bitmaze
