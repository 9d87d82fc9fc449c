#include "app/jobs/array_options.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/write/extensions.h"

namespace bitmaze {

Options ArrayOptions::options() {
  static constexpr std::array<std::string_view, 2> kTypes = {"int16", "int32"};
  std::string label_help = "write DIR/NAME.npy, with a value for each cell. Choose from";
  for (const std::string_view name : kLabelNames) label_help += Cat(" ", name, ",");
  return {
      TextOption("distances", "OUT.npy", "write each cell's distance from the start", distances),
      FlagOption("distances-to-goal", "measure --distances to the goal; no start is needed",
                 to_goal),
      {"labels", "LIST", label_help + " or all",
       [this](std::string_view list) {
         labels.clear();
         for (const std::string_view name :
              list == "all" ? std::vector(kLabelNames.begin(), kLabelNames.end())
                            : SplitList(list)) {
           const auto label = static_cast<Label>(ParseChoice(name, kLabelNames));
           if (std::ranges::count(labels, label) == 0) labels.push_back(label);
         }
       }},
      TextOption("labels-dir", "DIR", "the folder for --labels", labels_folder),
      {"pad", "RxC",
       "fill smaller mazes up to this size in the arrays, with walls below and on the right",
       [this](std::string_view text) { pad = ParseSides(text); }},
      {"distance-type", "int16|int32", "of --distances and the label remaining (default: int32)",
       [this](std::string_view type) { distance_bytes = 2 << ParseChoice(type, kTypes); }},
  };
}

ArrayPlan ArrayOptions::Plan(const Settings& settings) const {
  if (distances.empty() && to_goal)
    throw UsageError("--distances-to-goal needs --distances OUT.npy");
  if (distances == "-") throw UsageError("--distances needs a file, not stdout");
  RequireExtension(distances, {".npy"}, "--distances writes .npy");
  if (labels.empty() != labels_folder.empty()) {
    throw UsageError("--labels NAMES and --labels-dir DIR go together");
  }
  ArrayPlan plan = {.pad = pad};
  if (!distances.empty()) plan.arrays.emplace_back();
  for (const Label label : labels) plan.arrays.push_back({label});
  if (plan.arrays.empty() && (pad || distance_bytes)) {
    throw UsageError("--pad and --distance-type are for --distances and --labels");
  }
  if (pad && pad->rows * pad->cols > settings.limits.cells) {
    throw UsageError(
        Cat("--pad has more than ", settings.limits.cells, " cells; raise --max-cells"));
  }
  for (CellArray& array : plan.arrays) {
    if (array.holds_distances()) array.value_bytes = distance_bytes.value_or(sizeof(int32_t));
    if (array.label != Label::kWalls && (settings.keys || settings.breaks.value_or(0) > 0)) {
      throw UsageError(Cat(array.label ? "--labels" : "--distances",
                           " cannot be combined with --keys or --break"));
    }
  }
  return plan;
}

std::vector<std::string> ArrayOptions::Paths() const {
  std::vector<std::string> paths;
  if (!distances.empty()) paths.push_back(distances);
  for (const Label label : labels) {
    paths.push_back(std::filesystem::path(labels_folder) /
                    Cat(kLabelNames[static_cast<int>(label)], ".npy"));
  }
  return paths;
}

bool ArrayOptions::needs_start() const {
  return std::ranges::any_of(labels, NeedsStart) || (distances.empty() ? labels.empty() : !to_goal);
}

}  // namespace bitmaze
