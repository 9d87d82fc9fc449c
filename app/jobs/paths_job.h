#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/answers/path_kind.h"
#include "engine/pipeline.h"
#include "io/read/options.h"
#include "io/read/settings.h"

namespace bitmaze {

struct PathsOptions {
  // Without a limit, a list that passes this many paths is cut there, and that is an error.
  static constexpr int64_t kDefaultCut = 10000;

  PathKind kind = PathKind::kShortest;
  std::optional<int64_t> limit;  // For each maze; 0 is all.
  int64_t sample = 0;            // Above 0: this many draws in place of the list.
  int64_t seed = 0;
  bool as_cells = false;
  bool raw_text = false;
};

// --kind, --limit, --sample, --seed and --path-as. They write to `options`.
Options PathsJobOptions(PathsOptions& options);

// Writes one CSV row for each path. A long list comes in pieces.
class PathsJob : public Job {
 public:
  // Throws UsageError where the rules allow no such list.
  PathsJob(Settings settings, const PathsOptions& options);

  std::string Header() const;  // With its line end.
  static std::vector<std::string_view> TallyNames();

  std::unique_ptr<Worker> NewWorker() override;

 private:
  Settings settings_;
  PathsOptions options_;
};

}  // namespace bitmaze
