#include "app/cli/running/resumption.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/str_join.h"
#include "app/jobs/resume/fingerprint.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

// A side output may rewrite this much of its start when it is finished.
constexpr int64_t kSideHeaderBytes = 128;

bool IsOrWillBeFile(const std::string& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  const bool is_stream = path.empty() || path == "-" || path == "/dev/stdout";
  return !is_stream && (is_regular_file(status) || !exists(status));
}

Fingerprint FingerprintOfCommand(const Invocation& invocation, std::string_view command) {
  // These have no bearing on the rows.
  constexpr std::array kFree = {"output", "threads", "quiet", "stats", "resume"};
  Fingerprint fingerprint = {
      {"the version of bitmaze", BITMAZE_VERSION},
      {"the command", std::string(command)},
      {"the list of inputs", HashText(absl::StrJoin(invocation.operands, "\n"))}};
  for (const auto& [name, value] : invocation.values) {
    if (std::count(kFree.begin(), kFree.end(), name) == 0) fingerprint[Cat("--", name)] = value;
  }
  return fingerprint;
}

}  // namespace

Resumption::Resumption(const Invocation& invocation, const RunOptions& options, const RunPlan& plan,
                       const std::vector<std::string>& inputs,
                       const std::vector<std::string>& outputs)
    : options_(options), plan_(plan), file_(options.output) {
  if (!IsOrWillBeFile(options.output) || (plan.side && !IsOrWillBeFile(plan.side_path))) {
    if (options.resume) throw UsageError("--resume needs -o FILE, and outputs that are files");
    return;
  }
  fingerprint_ = FingerprintOfCommand(invocation, plan.command);
  for (const std::string& input : inputs) {
    std::error_code error;
    // A walk through a large folder is too dear for a run that may never be resumed.
    if (!options.resume && std::filesystem::is_directory(input, error)) return;
    if (AddInput(input, outputs, fingerprint_)) continue;
    if (!options.resume) return;
    if (input != "-" && !std::filesystem::exists(input, error)) continue;  // The reader says so.
    throw UsageError(Cat("--resume cannot tell whether ", input == "-" ? "stdin" : input,
                         " has changed; give it files or folders"));
  }
  possible_ = true;
}

std::optional<Checkpoint> Resumption::Load() const {
  std::optional<Checkpoint> checkpoint = options_.resume ? file_.Load() : std::nullopt;
  if (!checkpoint) return std::nullopt;
  const auto refuse = [&](std::string_view cause) {
    throw FileError(Cat("cannot resume ", options_.output, ": ", cause,
                        "; to start from the beginning, delete ", file_.path()));
  };
  const std::string changes = Differences(checkpoint->fingerprint, fingerprint_);
  if (!changes.empty()) refuse(changes);
  const auto require = [&](const std::string& path, int64_t begin, const KeptBytes& kept) {
    if (kept.size == 0 || HashOfTail(path, begin, kept.size) == kept.tail_hash) return;
    refuse(Cat(path, " no longer holds what was written"));
  };
  require(options_.output, 0, checkpoint->rows);
  require(plan_.side_path, kSideHeaderBytes, checkpoint->side);
  checkpoint->fingerprint.clear();
  return checkpoint;
}

void Resumption::Save(Checkpoint checkpoint) const {
  const auto seal = [](const std::string& path, int64_t begin, KeptBytes& kept) {
    if (kept.size == 0) return;
    kept.tail_hash = HashOfTail(path, begin, kept.size);
    if (kept.tail_hash.empty()) throw FileError(Cat(path, ": cannot read back what was written"));
  };
  seal(options_.output, 0, checkpoint.rows);
  seal(plan_.side_path, kSideHeaderBytes, checkpoint.side);
  checkpoint.fingerprint = fingerprint_;
  file_.Save(checkpoint);
}

void Resumption::Remove() const {
  if (IsOrWillBeFile(options_.output)) file_.Remove();
}

}  // namespace bitmaze
