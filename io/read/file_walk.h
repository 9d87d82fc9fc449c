#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace bitmaze {

// The files that some inputs stand for, in order. No file is opened.
class FileWalk {
 public:
  struct File {
    std::string path;
    std::optional<int64_t> size = {};  // Of a regular file.
    std::string fault = {};            // Why it cannot be read, if that is plain already.
  };

  // Throws FileError for an input that cannot be opened. `outputs` are passed over in folders.
  FileWalk(std::vector<std::string> inputs, std::vector<std::string> outputs);

  std::optional<File> Next();
  int64_t skipped() const { return skipped_; }

 private:
  using Identity = std::pair<dev_t, ino_t>;

  struct Folder {
    std::string prefix;  // With its last slash.
    Identity identity;
    std::vector<std::string> names = {};  // The next one is last.
  };

  static std::optional<Identity> IdentityOf(const std::string& path);
  std::optional<File> Visit(const std::string& path, bool is_input);
  std::optional<File> Enter(const std::string& path, Identity identity);
  void FindOutputs();
  bool IsNamedMap(Identity file);

  std::vector<std::string> inputs_;
  std::vector<std::string> outputs_;
  size_t next_input_ = 0;
  std::vector<Folder> folders_;  // From the input down.
  // Outputs are known by their inode, and also by folder and name, which is all that a rename
  // keeps.
  std::set<Identity> output_files_;
  std::set<std::pair<Identity, std::string>> output_names_;
  std::optional<std::set<Identity>> named_maps_;  // Of the current input.
  bool skips_named_maps_ = true;
  int64_t skipped_ = 0;
};

}  // namespace bitmaze
