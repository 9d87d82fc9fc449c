#include "io/write/same_file.h"

#include <sys/stat.h>

#include <filesystem>

namespace bitmaze {

bool SameFile(const std::string& one, const std::string& other) {
  struct stat first = {};
  struct stat second = {};
  const bool has_first = stat(one.c_str(), &first) == 0;
  const bool has_second = stat(other.c_str(), &second) == 0;
  if (has_first || has_second) {
    return has_first && has_second && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
  }
  const std::filesystem::path a = one;
  const std::filesystem::path b = other;
  std::error_code error;
  return a.filename() == b.filename() &&
         std::filesystem::equivalent(a.parent_path() / ".", b.parent_path() / ".", error);
}

}  // namespace bitmaze
