#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/jobs/generate/splits.h"
#include "io/write/output_file.h"

namespace bitmaze {

bool NamesEachMaze(const std::string& pattern);   // It has {n}.
bool NamesEachSplit(const std::string& pattern);  // It has {split}.

// The path for maze `n`, which belongs to `splits[split]` if there are any.
std::string PathFromPattern(const std::string& pattern, std::span<const DatasetSplit> splits,
                            size_t split, int64_t n);

// The files that a name with {split} or {n} stands for, or the one file of a name with neither.
// None gets its name before Close; without that call, all that was written is removed.
class PatternFiles {
 public:
  // Told of each path before it is opened. It refuses one by throwing.
  using Guard = std::function<void(const std::string& path)>;

  PatternFiles(std::string pattern, std::span<const DatasetSplit> splits, Guard guard);
  PatternFiles(const PatternFiles&) = delete;
  PatternFiles& operator=(const PatternFiles&) = delete;
  ~PatternFiles();

  // A file of one maze cannot be asked for again after another one.
  OutputFile& For(size_t split, int64_t n);
  void Close();

 private:
  std::unique_ptr<OutputFile> Open(size_t split, int64_t n) const;
  void PutAside();
  void RefuseStrays(int64_t n, size_t own_split) const;

  const std::string pattern_;
  const std::span<const DatasetSplit> splits_;
  const Guard guard_;
  const bool names_each_maze_;
  // One for each split or, with {n}, the first maze's, whose lock keeps a second run out, and then
  // the latest maze's. The files between them are closed, since a process may open only so many.
  std::vector<std::unique_ptr<OutputFile>> open_;
  int64_t latest_ = -1;
  std::vector<std::string> put_aside_;  // Their partial files.
};

}  // namespace bitmaze
