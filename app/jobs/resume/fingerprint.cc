#include "app/jobs/resume/fingerprint.h"

#include <xxhash.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_join.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/movingai/named_maps.h"
#include "io/read/bytes/bytes.h"
#include "io/read/file_walk.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kSampledBytes = 4096;

std::string FileStamp(const fs::path& path) {
  std::error_code error;  // A file that cannot be examined has a stamp too.
  const auto changed = fs::last_write_time(path, error).time_since_epoch().count();
  return Cat(fs::file_size(path, error), " ", static_cast<int64_t>(changed));
}

// A checkpoint stays small: past a number of files, it keeps one sum for all of them.
void AddFolder(const std::string& folder, const std::vector<std::string>& outputs,
               Fingerprint& fingerprint) {
  constexpr size_t kMostNamed = 1000;
  Fingerprint files;
  uint64_t sum = 0;
  const auto add = [&](const std::string& path) {
    const std::string stamp = FileStamp(path);
    const std::string both = Cat(path, " ", stamp);
    sum += XXH3_64bits(both.data(), both.size());
    if (files.size() <= kMostNamed) files[Cat("input ", path)] = stamp;
  };
  FileWalk walk({folder}, outputs);
  while (const std::optional<FileWalk::File> file = walk.Next()) {
    add(file->path);
    for (const std::string& map : MapsOf(file->path)) add(map);
  }
  if (files.size() > kMostNamed) files = {{Cat("a file in ", folder), Cat(sum)}};
  fingerprint.merge(files);
}

}  // namespace

std::string HashText(std::string_view text) {
  return Cat(absl::Hex(XXH3_64bits(text.data(), text.size()), absl::kZeroPad16));
}

std::string HashOfTail(const std::string& path, int64_t begin, int64_t end) {
  begin = std::clamp(begin, std::max<int64_t>(end - kSampledBytes, 0), end);
  try {
    const std::shared_ptr<Bytes> bytes = OpenFile(path);
    if (bytes->size().value_or(-1) < end) return "";
    return HashText(bytes->ReadString(begin, static_cast<size_t>(end - begin)));
  } catch (const BadInput&) {
    return "";
  }
}

bool AddInput(const std::string& input, const std::vector<std::string>& outputs,
              Fingerprint& fingerprint) {
  const std::string path = input == "-" ? "/dev/stdin" : input;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) {
    AddFolder(path, outputs, fingerprint);
    return true;
  }
  if (!fs::is_regular_file(status)) return false;
  const auto size = static_cast<int64_t>(fs::file_size(path, error));
  fingerprint[Cat("input ", input)] =
      Cat(FileStamp(path), " ", HashOfTail(path, 0, std::min(size, kSampledBytes)),
          HashOfTail(path, 0, size));
  for (const std::string& map : MapsOf(input)) fingerprint[Cat("input ", map)] = FileStamp(map);
  return true;
}

std::vector<std::string> MapsOf(const std::string& input) {
  std::vector<std::string> maps;
  const fs::path scenario = input;
  std::error_code error;
  if (!IsScenarioName(scenario.filename().string()) || !fs::is_regular_file(scenario, error)) {
    return maps;
  }
  try {
    for (const std::string& name : MapsNamedBy(DocumentAt(input))) {
      const fs::path map = scenario.parent_path() / name;
      if (fs::exists(map, error)) maps.push_back(map.string());
    }
  } catch (const std::runtime_error&) {
    // The run reports it, as a row.
  }
  return maps;
}

std::string Differences(const Fingerprint& before, const Fingerprint& now) {
  constexpr size_t kMostListed = 5;
  std::vector<std::string> found;
  for (const auto& [name, value] : now) {
    const auto old = before.find(name);
    if (old == before.end()) {
      found.push_back(name + " is new");
    } else if (old->second != value) {
      found.push_back(name + " has changed");
    }
  }
  for (const auto& fact : before) {
    if (!now.contains(fact.first)) found.push_back(fact.first + " is missing");
  }
  if (found.size() > kMostListed) {
    found[kMostListed] = Cat("and ", found.size() - kMostListed, " more");
    found.resize(kMostListed + 1);
  }
  return absl::StrJoin(found, ", ");
}

}  // namespace bitmaze
