#include "app/python/native/survey.h"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "app/jobs/resume/fingerprint.h"
#include "io/read/file_walk.h"
#include "io/read/format.h"
#include "io/read/range_reader.h"

namespace bitmaze {
namespace {

// Opening each of a million small mazes would take as long as solving them.
bool MayHoldScenario(std::string_view name) {
  constexpr std::string_view kOthers[] = {".txt",   ".in",  ".csv",    ".tsv", ".json",
                                          ".jsonl", ".npy", ".npz",    ".png", ".pgm",
                                          ".maz",   ".map", ".parquet"};
  return std::ranges::none_of(kOthers, [&](std::string_view end) { return name.ends_with(end); });
}

bool HoldsScenario(const std::function<Document()>& open, const Settings& settings, size_t depth) {
  try {
    CheckArchiveDepth(depth);
    const Opened opened = OpenDocument(open(), settings);
    if (!opened.members) return opened.origin->format == "movingai-scenario";
    while (const std::optional<Document> member = opened.members->Next()) {
      if (MayHoldScenario(member->name) &&
          HoldsScenario([&] { return *member; }, settings, depth + 1))
        return true;
    }
  } catch (const std::runtime_error&) {
    // The run reports it, as a row.
  }
  return false;
}

}  // namespace

InputSurvey SurveyInputs(const std::vector<std::string>& inputs, const Settings& settings) {
  InputSurvey survey = {.has_costs = settings.moves == Moves::kOctile};
  FileWalk walk(inputs, {});
  while (const std::optional<FileWalk::File> file = walk.Next()) {
    survey.files.push_back(file->path);
    for (const std::string& other : FilesReadBeside(file->path, settings))
      survey.files.push_back(other);
    if (survey.has_costs || settings.moves || !file->size) continue;
    constexpr size_t kOpenedAnyway = 64;
    const bool is_opened = MayHoldScenario(file->path) || survey.files.size() <= kOpenedAnyway;
    survey.has_costs =
        is_opened && HoldsScenario([&] { return DocumentAt(file->path); }, settings, 0);
  }
  return survey;
}

}  // namespace bitmaze
