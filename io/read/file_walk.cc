#include "io/read/file_walk.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <memory>
#include <system_error>

#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

std::string LastSystemError() { return std::generic_category().message(errno); }

std::string FolderPrefix(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }
std::string BaseName(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::string PathFrom(const std::string& file, const std::string& relative) {
  return relative.starts_with('/') ? relative : FolderPrefix(file) + relative;
}

}  // namespace

FileWalk::FileWalk(std::vector<std::string> inputs, std::vector<std::string> outputs)
    : inputs_(std::move(inputs)), outputs_(std::move(outputs)) {
  if (std::ranges::count(inputs_, "-") > 1) throw UsageError("stdin can be read only once");
  for (const std::string& input : inputs_) {
    if (input != "-" && access(input.c_str(), R_OK) != 0) {
      throw FileError(Cat(input, ": ", LastSystemError()));
    }
  }
}

std::optional<FileWalk::File> FileWalk::Next() {
  while (!folders_.empty() || next_input_ < inputs_.size()) {
    std::optional<File> file;
    if (folders_.empty()) {
      named_maps_.reset();
      const std::string& input = inputs_[next_input_++];
      file = input == "-" ? File{input} : Visit(input, true);
    } else if (Folder& folder = folders_.back(); folder.names.empty()) {
      folders_.pop_back();
    } else {
      const std::string name = std::move(folder.names.back());
      folder.names.pop_back();
      if (name.starts_with('.') || output_names_.contains({folder.identity, name})) {
        ++skipped_;
      } else {
        file = Visit(folder.prefix + name, false);
      }
    }
    if (file) return file;
  }
  return std::nullopt;
}

std::optional<FileWalk::Identity> FileWalk::IdentityOf(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return Identity(status.st_dev, status.st_ino);
}

std::optional<FileWalk::File> FileWalk::Visit(const std::string& path, bool is_input) {
  struct stat status = {};
  File file = {path};
  if (stat(path.c_str(), &status) != 0) file.fault = LastSystemError();
  const Identity identity(status.st_dev, status.st_ino);
  if (S_ISDIR(status.st_mode)) return Enter(path, identity);
  if (S_ISREG(status.st_mode)) file.size = status.st_size;
  if (is_input) return file;

  const std::string name = BaseName(path);
  if (IsSkippedName(name) || output_files_.contains(identity) ||
      (skips_named_maps_ && absl::StrContains(name, ".map") && IsNamedMap(identity))) {
    ++skipped_;
    return std::nullopt;
  }
  if (!file.size && file.fault.empty()) file.fault = "this is not a regular file";
  return file;
}

std::optional<FileWalk::File> FileWalk::Enter(const std::string& path, Identity identity) {
  if (std::ranges::count(folders_, identity, &Folder::identity) > 0) {
    ++skipped_;  // A link to a parent folder would make the walk endless.
    return std::nullopt;
  }
  if (folders_.empty()) FindOutputs();
  const auto close_folder = [](DIR* open) { closedir(open); };
  const std::unique_ptr<DIR, decltype(close_folder)> listing(opendir(path.c_str()), close_folder);
  if (!listing) return File{.path = path, .fault = LastSystemError()};
  Folder folder = {path.ends_with('/') ? path : path + '/', identity};
  errno = 0;
  for (const dirent* entry = nullptr; (entry = readdir(listing.get())) != nullptr; errno = 0) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") folder.names.emplace_back(name);
  }
  if (errno != 0) return File{.path = path, .fault = LastSystemError()};
  std::ranges::sort(folder.names, std::greater());
  folders_.push_back(std::move(folder));
  return std::nullopt;
}

void FileWalk::FindOutputs() {
  for (const std::string& output : outputs_) {
    if (const auto folder = IdentityOf(FolderPrefix(output) + ".")) {
      output_names_.emplace(*folder, BaseName(output));
    }
    if (const auto file = IdentityOf(output)) output_files_.insert(*file);
  }
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat status = {};
    if (fstat(stream, &status) == 0 && S_ISREG(status.st_mode)) {
      output_files_.emplace(status.st_dev, status.st_ino);
    }
  }
}

bool FileWalk::IsNamedMap(Identity file) {
  if (named_maps_) return named_maps_->contains(file);
  named_maps_.emplace();
  FileWalk search({folders_.front().prefix}, outputs_);
  search.skips_named_maps_ = false;
  const Settings settings;
  while (const std::optional<File> found = search.Next()) {
    if (!found->fault.empty()) continue;
    const auto open = [&] { return DocumentAt(found->path); };
    try {
      for (const std::string& map : CompanionsOf(found->path, open, settings)) {
        if (const auto identity = IdentityOf(PathFrom(found->path, map)))
          named_maps_->insert(*identity);
      }
    } catch (const BadInput&) {
      // The walk reports it when it gets there.
    }
  }
  return named_maps_->contains(file);
}

Document DocumentAt(const std::string& path) {
  if (path == "-") return {"<stdin>", OpenStdin()};
  return {path, OpenFile(path), [path](const std::string& relative) -> std::shared_ptr<Bytes> {
            const std::string beside = PathFrom(path, relative);
            struct stat status = {};
            if (stat(beside.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return nullptr;
            return OpenFile(beside);
          }};
}

bool IsSkippedName(std::string_view base_name) {
  const absl::string_view name = ToAbsl(base_name);
  return base_name.starts_with('.') || base_name.starts_with("README") ||
         base_name.starts_with("LICENSE") || base_name.starts_with("LICENCE") ||
         absl::EqualsIgnoreCase(name, "readme.txt") || absl::EndsWithIgnoreCase(name, ".md") ||
         absl::EndsWithIgnoreCase(name, ".ans") || base_name.ends_with(".partial");
}

}  // namespace bitmaze
