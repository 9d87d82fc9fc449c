#include "engine/answers/field_solver.h"

#include <algorithm>
#include <new>
#include <utility>

#include "engine/answers/leg_solver.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

// Keeps the user's cells of a raster's field, and turns their steps into moves.
void KeepUserCells(const Grid& grid, const int32_t* raster, int32_t* field) {
  for (int64_t row = 0; row < UserRows(grid); ++row) {
    const int32_t* const steps = raster + (2 * row + 1) * grid.cols + 1;
    for (int64_t col = 0; col < UserCols(grid); ++col) *field++ = steps[2 * col] >> 1;
  }
}
static_assert(kNoDistance >> 1 == kNoDistance);

}  // namespace

std::string_view WhyNoField(const Query& query, bool to_goal) {
  if (to_goal && !query.levers.empty()) {
    return "distances to the goal would ignore the lever; use solve --labels remaining";
  }
  if (query.rules.keys || query.rules.breaks != 0) {
    return "distances cannot be combined with --keys or --break";
  }
  if (query.rules.moves != Moves::kOctile) return {};
  return "distances are whole moves, not octile costs; use --moves 4, 8 or 8-strict";
}

FieldSolver::FieldSolver(const SolveOptions& options, KernelRunner& runner)
    : options_(options), runner_(runner), question_{.jobs = kFieldJob, .limits = options.limits} {}

std::span<const Cell> FieldSolver::SourcesOf(const Record& record) const {
  return options_.fields_to_goal ? record.query.goals : record.query.starts;
}

std::span<const FieldSolver::Report> FieldSolver::Fill(std::span<const Record> records,
                                                       std::span<int32_t* const> fields,
                                                       Arena& arena) {
  reports_.assign(records.size(), {});
  places_.clear();
  for (size_t i = 0; i < records.size(); ++i) {
    if (fields[i] == nullptr) continue;
    const Record& record = records[i];
    const std::span<const Cell> sources = SourcesOf(record);
    if (sources.size() != 1 || !record.grid.IsOpen(sources[0])) {
      FillFromSeveral(record, fields[i], reports_[i], arena);
      continue;
    }
    if (record.query.rules.moves != question_.moves) {
      FillFromOneSource(places_, records, fields, arena);
      places_.clear();
      question_.moves = record.query.rules.moves;
    }
    places_.push_back(i);
  }
  FillFromOneSource(places_, records, fields, arena);
  for (size_t i = 0; i < records.size(); ++i) {
    if (reports_[i].error.empty()) continue;
    std::fill_n(fields[i], UserRows(records[i].grid) * UserCols(records[i].grid), kNoDistance);
  }
  return reports_;
}

void FieldSolver::FillFromOneSource(std::span<const size_t> places, std::span<const Record> records,
                                    std::span<int32_t* const> fields, Arena& arena) {
  const auto shows_length = [](const Record& record) {
    return record.query.levers.empty() && HasFixedLegs(record.grid, record.query);
  };
  int64_t raster_cells = 0;
  for (const size_t i : places)
    raster_cells += records[i].grid.scale == 2 ? records[i].grid.cells() : 0;
  int32_t* raster = nullptr;
  try {
    raster = rasters_.Reserve(raster_cells);
  } catch (const std::bad_alloc&) {
    for (const size_t i : places) reports_[i].error = "out of memory";
    return;
  }
  legs_.resize(places.size());
  asked_.clear();
  for (const size_t i : places) {
    const Record& record = records[i];
    const Grid& grid = record.grid;
    const Cell source = SourcesOf(record)[0];
    const std::span<const Cell> others =
        options_.fields_to_goal ? record.query.starts : record.query.goals;
    Leg& leg = legs_[asked_.size()] = {grid, source, shows_length(record) ? others[0] : source,
                                       FindLattice(grid)};
    leg.field = grid.scale == 1 ? fields[i] : std::exchange(raster, raster + grid.cells());
    asked_.push_back(&leg);
  }
  runner_.Answer(question_, asked_, arena);
  const Leg* leg = legs_.data();
  for (const size_t i : places) {
    Report& report = reports_[i] = {shows_length(records[i]) ? leg->length : kGaveUp, leg->kernel,
                                    leg->time_ns, leg->limit};
    if (report.error.empty() && options_.verify && !AgreesWithQueue(*leg, arena)) {
      report.status = Status::kInvalid;
      report.error = arena.Copy(
          Cat("verification failed: ", leg->kernel, " and the plain queue found other distances"));
    }
    if (leg->grid.scale == 2) KeepUserCells(leg->grid, leg->field, fields[i]);
    ++leg;
  }
}

bool FieldSolver::AgreesWithQueue(const Leg& leg, Arena& arena) {
  std::vector<int32_t> field(leg.grid.cells());
  Leg judged = {leg.grid, leg.source, leg.target, leg.lattice, field.data()};
  Leg* const asked = &judged;
  KernelRunner("queue").Answer(question_, {&asked, 1}, arena);
  return std::equal(field.begin(), field.end(), leg.field);
}

void FieldSolver::FillFromSeveral(const Record& record, int32_t* field, Report& report,
                                  Arena& arena) {
  const Grid& grid = record.grid;
  const int64_t began = NowNs();
  try {
    int32_t* const raster = grid.scale == 1 ? field : rasters_.Reserve(grid.cells());
    Survey().Field(grid, SourcesOf(record), record.query.rules.moves, raster);
    if (grid.scale == 2) KeepUserCells(grid, raster, field);
  } catch (const LimitReached& limit) {
    report.error = arena.Copy(std::string_view(limit.what()));
  } catch (const std::bad_alloc&) {
    report.error = "out of memory";
  }
  report.kernel = "planes";
  report.time_ns = NowNs() - began;
}

}  // namespace bitmaze
