#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/pipeline.h"
#include "io/read/format.h"
#include "io/read/settings.h"

namespace bitmaze {

// Files, folders, archives and stdin, as one sequence of records for the pipeline.
class InputSource : public Source {
 public:
  // The records with ordinals from `first` up to `end`, found by reading on from `from`.
  struct Part {
    Position from;
    int64_t first = 0;
    int64_t end = INT64_MAX;
    std::vector<std::shared_ptr<const Document>> pipes;  // Held since they were counted.
    bool counted_a_maze = false;  // The count found a sound one, in whichever part.
  };

  // What has been read so far.
  struct Report {
    std::vector<std::string> formats;  // Each with its convention.
    int64_t skipped_files = 0;
  };

  // A walk over a folder passes over the files in `outputs`. Throws FileError for an input that
  // cannot be opened, and UsageError for settings that make no sense.
  static std::unique_ptr<InputSource> OfPaths(const std::vector<std::string>& inputs,
                                              const Settings& settings, const Part& part,
                                              const std::vector<std::string>& outputs = {});
  // Documents that are not files, such as arrays in memory.
  static std::unique_ptr<InputSource> OfMembers(std::unique_ptr<Members> members,
                                                const Settings& settings);

  virtual Report report() const = 0;
};

// Even parts. The records are counted first, so the inputs are read once.
std::vector<InputSource::Part> FindShards(const std::vector<std::string>& inputs,
                                          const Settings& settings, int64_t shards,
                                          const PipelineOptions& options);
// Part `shard` of those.
InputSource::Part FindShard(const std::vector<std::string>& inputs, const Settings& settings,
                            int64_t shard, int64_t shards, const PipelineOptions& options,
                            const std::vector<std::string>& outputs = {});

}  // namespace bitmaze
