#include "app/jobs/resume/fingerprint.h"

#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "absl/strings/str_join.h"
#include "engine/cat.h"
#include "engine/errors.h"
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
               Fingerprint& fingerprint, const Settings& settings) {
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
    for (const std::string& beside : FilesReadBeside(file->path, settings)) add(beside);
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
  // Not OpenFile, which would refuse an output that is growing.
  std::ifstream file(path, std::ios::binary);
  std::string tail(static_cast<size_t>(end - begin), 0);
  if (file.seekg(0, std::ios::end).tellg() < end) return "";
  return file.seekg(begin).read(tail.data(), end - begin) ? HashText(tail) : "";
}

bool AddInput(const std::string& input, const std::vector<std::string>& outputs,
              Fingerprint& fingerprint, const Settings& settings) {
  const std::string path = input == "-" ? "/dev/stdin" : input;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) {
    AddFolder(path, outputs, fingerprint, settings);
    return true;
  }
  if (!fs::is_regular_file(status)) return false;
  const auto size = static_cast<int64_t>(fs::file_size(path, error));
  fingerprint[Cat("input ", input)] =
      Cat(FileStamp(path), " ", HashOfTail(path, 0, std::min(size, kSampledBytes)),
          HashOfTail(path, 0, size));
  for (const std::string& beside : FilesReadBeside(input, settings)) {
    fingerprint[Cat("input ", beside)] = FileStamp(beside);
  }
  return true;
}

std::vector<std::string> FilesReadBeside(const std::string& input, const Settings& settings) {
  std::vector<std::string> files;
  std::error_code error;
  const auto open = [&] {
    if (!fs::is_regular_file(input, error)) throw BadInput("it can be read only once");
    return DocumentAt(input);
  };
  try {
    for (const std::string& name : CompanionsOf(input, open, settings)) {
      const fs::path file = fs::path(input).parent_path() / name;
      if (fs::exists(file, error)) files.push_back(file.string());
    }
  } catch (const std::runtime_error&) {
    // The run reports it, as a row.
  }
  return files;
}

InputStamps::InputStamps(const std::vector<std::string>& inputs) {
  std::error_code error;
  for (const std::string& input : inputs) {
    if (fs::is_regular_file(input, error)) stamps_.emplace_back(input, FileStamp(input));
  }
}

void InputStamps::RequireUnchanged() const {
  for (const auto& [input, stamp] : stamps_) {
    if (FileStamp(input) != stamp) throw InputChanged(input);
  }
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
