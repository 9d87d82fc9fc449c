#include "app/python/native/one_maze.h"

#include "app/jobs/solve_job.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/scale.h"
#include "io/read/record_visitor.h"

namespace bitmaze {
namespace {

// Visits the call's records until `visit` returns false.
void VisitWhile(JobSpec& spec, const std::function<bool(const Record&)>& visit) {
  spec.watch.Run(1, true, [&](const PipelineOptions& options) {
    VisitRecordsWhile(*spec.Open(spec.FindPart(options)), options.threads, [&](const Record& record) {
      spec.watch.Check();
      return visit(record);
    });
  });
}

[[noreturn]] void ThrowComplaint(std::string line) {
  line.pop_back();
  throw UsageError(line);
}

}  // namespace

KeptRecord::KeptRecord(const Record& original) : record(original), origin_(*original.origin) {
  if (original.refusal != Refusal::kNone) ThrowComplaint(ComplaintAbout(original, original.error));
  const Grid& grid = original.grid;
  record.grid.words = arena_.Copy(std::span(grid.words, grid.word_count())).data();
  if (original.other_terrain != nullptr) {
    record.other_terrain = arena_.Copy(std::span(original.other_terrain, grid.word_count())).data();
  }
  Query& query = record.query;
  for (auto* cells : {&query.starts, &query.goals, &query.levers}) *cells = arena_.Copy(*cells);
  for (auto* letters : {&query.keys, &query.doors}) *letters = arena_.Copy(*letters);
  record.id = arena_.Copy(original.id);
  record.origin = &origin_;
  record.shared = nullptr;
  record.answer = nullptr;
}

PreparedMap::PreparedMap(JobSpec& spec) {
  SolveJob job;  // Its options are checked here, and used by each query.
  spec.Apply(job.options());
  spec.settings.is_map = true;
  VisitWhile(spec, [&](const Record& record) {
    if (map_) throw UsageError("a map is one maze, but this input has more");
    map_.emplace(record);
    return true;
  });
  if (!map_) throw UsageError("a map is one maze, but this input has none");
  map_->record.shared = &shared_.emplace(record().grid);
  shared_->Prepare(record().query.rules.moves);
}

Shape PreparedMap::shape() const { return {UserRows(record().grid), UserCols(record().grid)}; }

Drawing::Drawing(JobSpec& spec) {
  spec.Apply(ShowPlanOptions(plan_));
  plan_.settings = spec.settings;
  plan_.kernel = spec.kernel;
  spec.settings.needs_start = !plan_.to_goal;
  int64_t seen = 0;
  VisitWhile(spec, [&](const Record& record) {
    if (seen++ == plan_.index) maze_.emplace(record);
    return !maze_;
  });
  if (!maze_) throw UsageError(Cat("there is no maze ", plan_.index, " among ", seen));
}

std::string Drawing::Render(const std::string& extension) const {
  ShowPlan plan = plan_;
  plan.output = "maze" + extension;
  std::string content;
  const Shown shown =
      DrawRecord(plan, maze_->record, [&](std::string_view piece) { content += piece; });
  if (!shown.complaint.empty()) ThrowComplaint(shown.complaint);
  return content;
}

}  // namespace bitmaze
