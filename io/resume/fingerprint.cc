#include "io/resume/fingerprint.h"

#include <xxhash.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/bytes/bytes.h"
#include "io/output/same_file.h"
#include "io/reading/format.h"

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
  std::error_code error;
  const auto options = fs::directory_options::follow_directory_symlink |
                       fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry(folder, options, error), end; entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    if (IsSkippedName(path.filename().string())) {
      entry.disable_recursion_pending();
      continue;
    }
    const auto is_it = [&](const std::string& output) { return SameFile(output, path.string()); };
    if (entry->is_directory(error) || std::any_of(outputs.begin(), outputs.end(), is_it)) continue;
    const std::string name = Cat("input ", path.string());
    const std::string stamp = FileStamp(path);
    const std::string both = name + stamp;
    sum += XXH3_64bits(both.data(), both.size());
    if (files.size() <= kMostNamed) files[name] = stamp;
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
  for (const std::string& map : MapsNear(input)) fingerprint[Cat("map ", map)] = FileStamp(map);
  return true;
}

std::vector<std::string> MapsNear(const std::string& input) {
  std::vector<std::string> maps;
  const fs::path scenario = input;
  if (!absl::StrContains(scenario.filename().string(), ".scen")) return maps;
  std::error_code error;
  for (fs::directory_iterator entry(scenario.parent_path() / ".", error), end; entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    const bool packed = path.extension() == ".gz" || path.extension() == ".zst";
    if ((packed ? path.stem() : path).extension() == ".map") {
      maps.push_back(path.lexically_normal().string());
    }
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
