// One call from another program: its mazes, its options, and the running of its job.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/jobs/memory/memory_source.h"
#include "app/jobs/memory/watch.h"
#include "io/read/input_source.h"
#include "io/read/options.h"

namespace bitmaze {

// At most one of `paths`, `texts`, `arrays` and `map` is given. What it points to outlives the
// call.
struct Given {
  std::vector<std::string> paths;
  std::optional<InputSource::Part> part;  // Of the paths.
  std::vector<std::string_view> texts;
  std::vector<ArrayView> arrays;
  const Record* map = nullptr;
  LooseMarks marks;  // For the arrays or the map.
};

struct Call {
  // Applies the values to the job's own options and to the common ones, or `only` some of those.
  void Configure(Options own, const std::vector<std::string_view>& only = {});

  std::unique_ptr<Source> Open(const PipelineOptions& options) const;
  // `checks` says that the job calls watch.Check() every few milliseconds.
  Statistics Run(Job& job, Sink& sink, bool checks);

  Given given;
  OptionValues values;
  // Told of the whole table before the values are applied, to check them against it.
  std::function<void(const Options&)> inspect;
  Watch watch;

  Settings settings;
  std::string kernel = "auto";
  int64_t threads = 0;
  int64_t shard = 0;
  int64_t shards = 1;
  bool slow = false;  // Even a small maze may take long, so threads should share them one by one.
};

}  // namespace bitmaze
