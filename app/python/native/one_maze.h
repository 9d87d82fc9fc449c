// Objects that keep one maze from call to call.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/jobs/job_spec.h"
#include "app/jobs/show.h"
#include "engine/arena.h"
#include "engine/maps/shared_map.h"

namespace bitmaze {

// A copy of a record that outlives its batch, without its stored answer.
class KeptRecord {
 public:
  // Throws UsageError for a refused one.
  explicit KeptRecord(const Record& original);

  Record record;

 private:
  Arena arena_;
  Origin origin_;
};

class PreparedMap {
 public:
  // Throws UsageError unless the call has exactly one maze, and it is sound.
  explicit PreparedMap(JobSpec& spec);

  const Record& record() const { return map_->record; }
  Shape shape() const;

 private:
  std::optional<KeptRecord> map_;
  std::optional<SharedMap> shared_;
};

class Drawing {
 public:
  // Throws UsageError if the maze that --index names is missing, or not sound.
  explicit Drawing(JobSpec& spec);

  int64_t cells() const { return maze_->record.grid.cells(); }
  // What `bitmaze show` would write to a file of this extension.
  std::string Render(const std::string& extension) const;

 private:
  ShowPlan plan_;
  std::optional<KeptRecord> maze_;
};

}  // namespace bitmaze
