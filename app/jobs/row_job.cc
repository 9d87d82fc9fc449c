#include "app/jobs/row_job.h"

#include <array>
#include <span>

#include "engine/clock.h"

namespace bitmaze {
namespace {

bool MayTakeLong(const Record& record) {
  const Query& query = record.query;
  return query.rules.keys || query.rules.all_goals || query.rules.breaks > 0 ||
         query.levers.size() > 1 || record.shared != nullptr;
}

}  // namespace

Option PathFormOption(bool& as_cells) {
  static constexpr std::array<std::string_view, 2> kForms = {"moves", "cells"};
  return {"path-as", "moves|cells", "write a path as DDRR or as [[0,0],[1,0]] (default: moves)",
          [&as_cells](std::string_view form) { as_cells = ParseChoice(form, kForms) == 1; }};
}

// A caller that can be interrupted waits for at most one search that may take long.
void SolveBatch(Solver& solver, JobSpec& spec, Batch& batch) {
  const int64_t began = NowNs();
  const std::span<const Record> records = batch.records;
  batch.results.resize(records.size());
  for (size_t first = 0, end = 0; first < records.size(); first = end) {
    if (!spec.watch.can_interrupt()) end = records.size();
    while (end < records.size() && !MayTakeLong(records[end++]) && !spec.slow) continue;
    spec.watch.Check();
    solver.Solve(records.subspan(first, end - first),
                 std::span(batch.results).subspan(first, end - first), batch.arena);
  }
  batch.statistics.solve_ns += NowNs() - began;
}

}  // namespace bitmaze
