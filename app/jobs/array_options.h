#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/read/options.h"
#include "io/write/array_plan.h"

namespace bitmaze {

// What `solve` is asked for beside its rows: --distances and --labels.
struct ArrayOptions {
  // They write to this object.
  Options options();
  // Throws UsageError for options that do not go together. The plan lacks its `solving`.
  ArrayPlan Plan(const Settings& settings) const;
  // Of the plan's arrays.
  std::vector<std::string> Paths() const;
  bool needs_start() const;

  std::string distances;
  bool to_goal = false;
  std::vector<Label> labels;
  std::string labels_folder;
  std::optional<Shape> pad;
  std::optional<size_t> distance_bytes;
};

}  // namespace bitmaze
