#include "app/cli/running/run_files.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "app/jobs/resume/checkpoint.h"
#include "app/jobs/resume/fingerprint.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/write/output_file.h"
#include "io/write/same_file.h"

namespace bitmaze {
namespace {

constexpr const char* kStdoutPath = "/dev/stdout";

std::string OutputPath(const std::string& name) {
  return name.empty() || name == "-" ? kStdoutPath : name;
}

}  // namespace

void RefuseOverwrite(const std::string& output, const std::vector<std::string>& inputs) {
  const std::string path = OutputPath(output);
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return;
  for (const std::string& input : inputs) {
    std::vector<std::string> files = MapsOf(input);
    files.push_back(input == "-" ? "/dev/stdin" : input);
    for (const std::string& file : files) {
      if (SameFile(path, file)) throw UsageError(Cat(file, " is both an input and an output"));
    }
  }
}

RunFiles CheckRunFiles(const Invocation& invocation, const RunOptions& options,
                       const RunPlan& plan) {
  RunFiles files = {.inputs = invocation.operands};
  files.inputs.insert(files.inputs.end(), plan.other_inputs.begin(), plan.other_inputs.end());
  files.inputs.push_back(options.settings.queries);
  std::erase(files.inputs, "");
  if (std::count(files.inputs.begin(), files.inputs.end(), "-") > 1) {
    throw UsageError("stdin can be read only once");
  }
  const auto add_output = [&](const std::string& name) {
    const std::string path = OutputPath(name);
    for (const std::string& other : files.outputs) {
      if ((path == other && path == kStdoutPath) || SameFile(path, other)) {
        throw UsageError(Cat("two outputs would both go to ", path));
      }
    }
    RefuseOverwrite(name, files.inputs);
    RequireWritable(name);
    files.outputs.push_back(path);
  };
  add_output(options.output);
  if (plan.side != nullptr) add_output(plan.side_path);
  if (!options.stats.empty()) add_output(options.stats);
  if (files.outputs.front() != kStdoutPath) {
    const CheckpointFile checkpoint(options.output);
    if (options.resume) RequireWritable(checkpoint.draft_path());
    files.outputs.insert(files.outputs.end(), {checkpoint.path(), checkpoint.draft_path()});
  }
  return files;
}

}  // namespace bitmaze
