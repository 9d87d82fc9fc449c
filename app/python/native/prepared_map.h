// A map that is kept from call to call.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/jobs/job_spec.h"
#include "app/jobs/kept_record.h"
#include "engine/arena.h"
#include "engine/maps/shared_map.h"

namespace bitmaze {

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

}  // namespace bitmaze
