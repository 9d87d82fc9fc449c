#include "app/jobs/generate/pattern_files.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {

bool NamesEachMaze(const std::string& pattern) { return absl::StrContains(pattern, "{n}"); }
bool NamesEachSplit(const std::string& pattern) { return absl::StrContains(pattern, "{split}"); }

std::string PathFromPattern(const std::string& pattern, std::span<const DatasetSplit> splits,
                            size_t split, int64_t n) {
  return absl::StrReplaceAll(
      pattern, {{"{n}", Cat(n)}, {"{split}", splits.empty() ? "" : splits[split].name}});
}

PatternFiles::PatternFiles(std::string pattern, std::span<const DatasetSplit> splits, Guard guard)
    : pattern_(std::move(pattern)),
      splits_(splits),
      guard_(std::move(guard)),
      names_each_maze_(NamesEachMaze(pattern_)) {
  if (names_each_maze_) return;
  while (open_.size() < std::max<size_t>(splits.size(), 1)) open_.push_back(Open(open_.size(), 0));
}

PatternFiles::~PatternFiles() {
  std::error_code error;
  for (const std::string& partial : put_aside_) std::filesystem::remove(partial, error);
}

std::unique_ptr<OutputFile> PatternFiles::Open(size_t split, int64_t n) const {
  const std::string path = PathFromPattern(pattern_, splits_, split, n);
  if (guard_) guard_(path);
  std::error_code error;  // Opening the file reports it.
  if (path != pattern_)
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), error);
  return std::make_unique<OutputFile>(path);
}

void PatternFiles::PutAside() {
  OutputFile& file = *open_.back();
  if (!file.partial_path().empty()) put_aside_.push_back(file.partial_path());
  file.KeepPartial();
  open_.pop_back();
}

OutputFile& PatternFiles::For(size_t split, int64_t n) {
  if (!names_each_maze_) return *open_[split];
  if (std::exchange(latest_, n) != n) {
    if (open_.size() > 1) PutAside();
    RefuseStrays(n, split);
    open_.push_back(Open(split, n));
  }
  return *open_.back();
}

// They would pass for part of this set, and could put one maze in two splits.
void PatternFiles::RefuseStrays(int64_t n, size_t own_split) const {
  for (size_t split = 0; split < std::max<size_t>(splits_.size(), 1); ++split) {
    const std::string path = PathFromPattern(pattern_, splits_, split, n);
    std::error_code error;
    if (split == own_split || (own_split != SIZE_MAX && !NamesEachSplit(pattern_)) ||
        !std::filesystem::exists(path, error))
      continue;
    throw UsageError(Cat(
        path, " is not of this set, and would stay among its files; remove the earlier set first"));
  }
}

void PatternFiles::Close() {
  if (names_each_maze_) RefuseStrays(latest_ + 1, SIZE_MAX);
  for (; !put_aside_.empty(); put_aside_.pop_back()) {
    const std::filesystem::path partial = put_aside_.back();
    const std::filesystem::path whole = std::filesystem::path(partial).replace_extension();
    std::error_code error;
    std::filesystem::rename(partial, whole, error);
    if (error) {
      throw FileError(
          Cat(partial.string(), ": cannot rename to ", whole.string(), ": ", error.message()));
    }
  }
  for (; !open_.empty(); open_.pop_back()) open_.back()->Close();
}

}  // namespace bitmaze
