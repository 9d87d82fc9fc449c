#include "app/cli/running/resumption.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_join.h"
#include "app/jobs/resume/fingerprint.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/write/output_file.h"

namespace bitmaze {
namespace {

// A side output may rewrite this much of its start when it is finished.
constexpr int64_t kSideHeaderBytes = 128;

// Whether the output's partial file holds the kept bytes. They are fetched from the file of the
// final name if they are there: 0.1.0 wrote them there, and so does a run that is killed between
// naming its files and removing its checkpoint.
bool RecoverKeptBytes(const std::string& path, int64_t begin, const KeptBytes& kept) {
  const std::string partial = PartialPathOf(path);
  if (kept.size == 0 || HashOfTail(partial, begin, kept.size) == kept.tail_hash) return true;
  if (HashOfTail(path, begin, kept.size) != kept.tail_hash) return false;
  std::filesystem::copy_file(path, partial, std::filesystem::copy_options::overwrite_existing);
  return true;
}

}  // namespace

Resumption::Resumption(const JobSpec& spec, const RowJob::Description& job,
                       const FileOptions& options, const std::vector<std::string>& inputs)
    : spec_(spec),
      job_(job),
      options_(options),
      inputs_(inputs),
      file_(options.output),
      has_file_(!PartialPathOf(options.output).empty()) {
  if (!has_file_ || std::ranges::any_of(job.side_paths, [](const std::string& path) {
        return PartialPathOf(path).empty();
      })) {
    if (options.resume) throw UsageError("--resume needs -o FILE, and outputs that are files");
    return;
  }
  std::optional<Fingerprint> fingerprint = FingerprintUnder(spec.settings);
  possible_ = fingerprint.has_value();
  if (fingerprint) fingerprint_ = *std::move(fingerprint);
}

std::optional<Fingerprint> Resumption::FingerprintUnder(const Settings& settings) const {
  // These have no bearing on the rows.
  constexpr std::array kFree = {"output", "threads", "quiet", "stats", "resume", "force"};
  Fingerprint fingerprint = {
      {"the command", std::string(job_.command)},
      {"the list of inputs", HashText(absl::StrJoin(spec_.inputs.paths, "\n"))}};
  for (const auto& [name, value] : spec_.values) {
    if (std::ranges::count(kFree, name) == 0) fingerprint[Cat("--", name)] = value;
  }
  for (const std::string& input : inputs_) {
    std::error_code error;
    // A walk through a large folder is too dear for a run that may never be resumed.
    if (!options_.resume && std::filesystem::is_directory(input, error)) return std::nullopt;
    if (AddInput(input, spec_.outputs, fingerprint, settings)) continue;
    if (!options_.resume) return std::nullopt;
    if (input != "-" && !std::filesystem::exists(input, error)) continue;  // The reader says so.
    throw UsageError(Cat("--resume cannot tell whether ", input == "-" ? "stdin" : input,
                         " has changed; give it files or folders"));
  }
  return fingerprint;
}

std::optional<Checkpoint> Resumption::Load() const {
  std::optional<Checkpoint> checkpoint = options_.resume ? file_.Load() : std::nullopt;
  if (!checkpoint) return std::nullopt;
  const auto refuse = [&](std::string_view cause) {
    throw FileError(Cat("cannot resume ", options_.output, ": ", cause,
                        "; to start from the beginning, delete ", file_.path()));
  };
  Fingerprint now = fingerprint_;
  // 0.1.0 recorded its version, and left out the labels beside an array.
  if (checkpoint->fingerprint.erase("the version of bitmaze") > 0) {
    Settings without_labels = spec_.settings;
    without_labels.wants_answers = false;
    now = FingerprintUnder(without_labels).value_or(now);
  }
  const std::string changes = Differences(checkpoint->fingerprint, now);
  if (!changes.empty()) refuse(changes);
  const auto require = [&](const std::string& path, int64_t begin, const KeptBytes& kept) {
    if (RecoverKeptBytes(path, begin, kept)) return;
    refuse(Cat(PartialPathOf(path), " no longer holds what was written"));
  };
  require(options_.output, 0, checkpoint->rows);
  for (size_t i = 0; i < job_.side_paths.size(); ++i) {
    require(job_.side_paths[i], kSideHeaderBytes, checkpoint->Side(i));
  }
  checkpoint->fingerprint.clear();
  return checkpoint;
}

void Resumption::Save(Checkpoint checkpoint) const {
  const auto seal = [](const std::string& path, int64_t begin, KeptBytes& kept) {
    if (kept.size == 0) return;
    kept.tail_hash = HashOfTail(PartialPathOf(path), begin, kept.size);
    if (kept.tail_hash.empty()) throw FileError(Cat(path, ": cannot read back what was written"));
  };
  seal(options_.output, 0, checkpoint.rows);
  for (size_t i = 0; i < job_.side_paths.size(); ++i) {
    seal(job_.side_paths[i], kSideHeaderBytes, checkpoint.Side(i));
  }
  checkpoint.fingerprint = fingerprint_;
  file_.Save(checkpoint);
}

void Resumption::Remove() const {
  if (has_file_) file_.Remove();
}

}  // namespace bitmaze
