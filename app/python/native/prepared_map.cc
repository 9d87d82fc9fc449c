#include "app/python/native/prepared_map.h"

#include "app/jobs/solve_job.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/scale.h"
#include "io/read/record_visitor.h"

namespace bitmaze {

PreparedMap::PreparedMap(JobSpec& spec) {
  SolveJob job;  // Its options are checked here, and used by each query.
  spec.Apply(job.options());
  spec.settings.is_map = true;
  spec.VisitWhile([&](const Record& record) {
    if (map_) throw UsageError("a map is one maze, but this input has more");
    map_.emplace(record).RequireSound();
    return true;
  });
  if (!map_) throw UsageError("a map is one maze, but this input has none");
  map_->record.shared = &shared_.emplace(record().grid);
  shared_->Prepare(record().query.rules.moves);
}

Shape PreparedMap::shape() const { return {UserRows(record().grid), UserCols(record().grid)}; }

}  // namespace bitmaze
