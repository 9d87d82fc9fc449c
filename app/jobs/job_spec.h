// One description of a job, for the command, Python and C++ alike.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/jobs/memory/memory_source.h"
#include "app/jobs/watch.h"
#include "engine/search/leg.h"
#include "io/read/corrupt_streams.h"
#include "io/read/input_source.h"
#include "io/read/options.h"

namespace bitmaze {

struct KeptField {
  std::string name;
  uint32_t kinds = 0;  // Those that its values are known to have, as a set of BitOf.
};

// At most one of `paths`, `texts`, `tables`, `arrays` and `map` is given. What it points to
// outlives the job.
struct Inputs {
  bool in_memory() const {
    return !texts.empty() || !tables.empty() || !arrays.empty() || map != nullptr;
  }

  std::vector<std::string> paths;
  std::optional<InputSource::Part> part;  // Of the paths, where the caller has found the shards.
  std::optional<std::vector<KeptField>> kept;  // What --keep comes to, if it has surveyed those.
  std::vector<std::string_view> texts;
  bool are_items = false;  // Each text is exactly one maze.
  std::vector<TableInMemory> tables;
  bool tables_come_once = false;  // Only the names of their columns can be read ahead.
  std::vector<ArrayView> arrays;
  const Record* map = nullptr;
  LooseMarks marks;  // For the arrays or the map.
};

// Throws UsageError if the kernel lacks one of the jobs under these settings, since a run with it
// would credit it with another search's times.
void RequireKernelFits(std::string_view kernel, const Settings& settings, Jobs jobs);

struct JobSpec {
  JobSpec() { settings.corrupt_streams = &corrupt_streams; }

  // The options of every job. They write to this object.
  Options options();
  // Applies the values to the job's own options and to the common ones, or `only` some of those.
  // Throws UsageError.
  void Apply(Options own, const std::vector<std::string_view>& only = {});
  // Throws UsageError for options that do not go together. Apply calls it.
  void Validate() const;

  // The records that are this job's. For a shard, that takes a pass that counts them all.
  InputSource::Part FindPart(const PipelineOptions& pipeline) const;
  std::unique_ptr<Source> Open(const InputSource::Part& part) const;
  // Visits those records in order, on one thread, until `visit` returns false.
  void VisitWhile(const std::function<bool(const Record&)>& visit);

  bool has_queries() const { return !settings.queries.empty() || inputs.map != nullptr; }

  // From the caller.
  Inputs inputs;
  OptionValues values;
  std::vector<std::string> outputs;  // Files that a walk over a folder passes over.
  // Told of the whole table before the values are applied, to check them against it.
  std::function<void(const Options&)> inspect;
  Watch watch;

  // From the options.
  Settings settings;
  std::string kernel = "auto";
  int64_t threads = 0;  // 0: every usable core.
  int64_t shard = 0;
  int64_t shards = 1;

  bool slow = false;  // Even a small maze may take long, so threads should share them one by one.
  CorruptStreams corrupt_streams;
};

}  // namespace bitmaze
