#include "app/cli/running/run_files.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "app/jobs/resume/fingerprint.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/bytes/decompress.h"
#include "io/read/bytes/encoding.h"
#include "io/read/file_walk.h"
#include "io/write/output_file.h"
#include "io/write/same_file.h"

namespace bitmaze {
namespace {

constexpr const char* kStdoutPath = "/dev/stdout";

bool HoldsAnotherKind(const PlannedOutput& output) {
  try {
    std::shared_ptr<Bytes> bytes = OpenFile(output.path);
    std::string head = bytes->ReadHead(kHeadBytes);
    if (IsCompressed(head))
      head = WindowOn(Decompress(head, StreamOf(bytes)))->ReadHead(kHeadBytes);
    return !head.empty() && !output.resembles(head);
  } catch (const BadInput&) {
    return true;
  }
}

// Throws if `output` is this input, or a file that is read beside it.
void RefuseIfReadWith(const std::string& input, const std::string& output,
                      const Settings& settings) {
  std::vector<std::string> files = FilesReadBeside(input, settings);
  files.push_back(input == "-" ? "/dev/stdin" : input);
  for (const std::string& file : files) {
    if (SameFile(output, file)) throw UsageError(Cat(file, " is both an input and an output"));
  }
}

void RefuseIfRead(const std::string& output, const std::vector<std::string>& inputs,
                  const Settings& settings, bool searches_folders) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(output, error)) return;
  for (const std::string& input : inputs) {
    RefuseIfReadWith(input, output, settings);
    if (!searches_folders || !std::filesystem::is_directory(input, error)) continue;
    FileWalk walk({input}, {});
    while (const std::optional<FileWalk::File> file = walk.Next()) {
      RefuseIfReadWith(file->path, output, settings);
    }
  }
}

}  // namespace

RunFiles CheckRunFiles(std::vector<std::string> inputs, const Settings& settings,
                       const std::vector<PlannedOutput>& outputs, bool force) {
  RunFiles files = {.inputs = std::move(inputs)};
  if (!settings.queries.empty()) files.inputs.push_back(settings.queries);
  if (std::ranges::count(files.inputs, "-") > 1) throw UsageError("stdin can be read only once");
  for (const PlannedOutput& output : outputs) {
    const std::string path = output.path.empty() || output.path == "-" ? kStdoutPath : output.path;
    for (const std::string& other : files.outputs) {
      if ((path == other && path == kStdoutPath) || SameFile(path, other)) {
        throw UsageError(Cat("two outputs would both go to ", path));
      }
    }
    files.outputs.push_back(path);
    const std::string partial = PartialPathOf(output.path);
    std::error_code error;
    const bool replaces = !partial.empty() && std::filesystem::exists(path, error);
    const bool is_foreign = replaces && HoldsAnotherKind(output);
    // An earlier output in an input folder is passed over; any other file there is an input.
    RefuseIfRead(path, files.inputs, settings, is_foreign || (replaces && output.passes_for_mazes));
    if (is_foreign && !force) {
      throw UsageError(Cat(path,
                           " exists, and is not an earlier output of this kind; choose "
                           "another name, or add --force to replace it"));
    }
    if (partial.empty()) continue;
    RefuseIfRead(partial, files.inputs, settings, false);
    files.outputs.push_back(partial);
  }
  return files;
}

}  // namespace bitmaze
