// Tests a program on generated mazes, as a judge would, and shrinks the first that it fails on.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/jobs/generate/plan.h"
#include "app/jobs/grading/answer_grader.h"
#include "app/jobs/stress/child.h"

namespace bitmaze {

struct StressPlan {
  // They write to this object, and to `spec`.
  Options options(JobSpec& spec);

  std::vector<std::string> command;
  ChildLimits limits;
  DatasetPlan mazes = {.recipe = {.family = ""}, .count = 1000};
  bool names_ends = false;
  GradingOptions grading;
};

struct StressFailure {
  std::string input;   // The smallest that was found.
  std::string report;  // Lines for stderr.
};

// Empty if the program passed, or if the limits' flag stopped the run. `on_progress` gets the count
// of mazes that have passed. Throws UsageError or FileError.
std::optional<StressFailure> Stress(StressPlan& plan, JobSpec& spec,
                                    const std::function<void(int64_t)>& on_progress);

}  // namespace bitmaze
