#include "io/write/output_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

[[noreturn]] void FailOutput(const std::string& name, std::string_view verb, int code) {
  throw FileError(Cat(name, ": cannot ", verb, ": ", std::generic_category().message(code)));
}

// The regular file that `path` leads to, or will. Empty for anything else, and for a link to an
// open descriptor, such as /dev/stdout.
std::string RegularFileAt(const std::string& path) {
  namespace fs = std::filesystem;
  if (path.empty() || path == "-") return "";
  struct stat status = {};
  if (stat(path.c_str(), &status) == 0 ? !S_ISREG(status.st_mode) : errno != ENOENT) return "";
  std::error_code error;
  fs::path file = path;
  while (!file.string().starts_with("/proc/") && !file.string().starts_with("/dev/fd/")) {
    if (!fs::is_symlink(file, error)) return file.string();
    file = file.parent_path() / fs::read_symlink(file, error);
  }
  return "";
}

}  // namespace

std::string PartialPathOf(const std::string& path) {
  const std::string file = RegularFileAt(path);
  return file.empty() ? "" : file + ".partial";
}

OutputFile::OutputFile(const std::string& path)
    : name_(path),
      final_path_(RegularFileAt(path)),
      partial_path_(PartialPathOf(final_path_)),
      is_stdout_(path.empty() || path == "-") {
  if (is_stdout_) {
    name_ = "<stdout>";
    descriptor_ = STDOUT_FILENO;
  } else if (partial_path_.empty()) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_TRUNC);
    if (descriptor_ < 0) Fail("write");
  } else {
    LockPartial();
  }
}

void OutputFile::LockPartial() {
  struct stat earlier = {};
  const bool replaces = stat(final_path_.c_str(), &earlier) == 0;
  // A rename would pass over a file's protection.
  if (replaces && access(final_path_.c_str(), W_OK) != 0) Fail("write");
  const mode_t mode = replaces ? earlier.st_mode & 0777 : 0666;
  while (true) {
    descriptor_ = open(partial_path_.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_NOFOLLOW, mode);
    if (descriptor_ < 0) Fail("write");
    // Any other failure means that this file system has no locks.
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      close(descriptor_);
      throw FileError(Cat(name_, ": another run is writing it"));
    }
    // The run that held the lock may have renamed or removed the file since it was opened.
    struct stat opened = {};
    struct stat named = {};
    if (fstat(descriptor_, &opened) == 0 && stat(partial_path_.c_str(), &named) == 0 &&
        opened.st_ino == named.st_ino) {
      has_earlier_bytes_ = opened.st_size > 0;
      break;
    }
    close(descriptor_);
  }
  removes_partial_ = !has_earlier_bytes_;
  if (replaces) fchmod(descriptor_, mode);
}

OutputFile::~OutputFile() {
  if (descriptor_ < 0 || is_stdout_) return;
  if (removes_partial_) unlink(partial_path_.c_str());
  close(descriptor_);
}

void OutputFile::CutTo(int64_t size) {
  if (ftruncate(descriptor_, size) != 0 || lseek(descriptor_, size, SEEK_SET) < 0) Fail("write");
  size_ = size;
  has_earlier_bytes_ = false;
  removes_partial_ = size == 0;
}

void OutputFile::Write(std::string_view bytes) {
  if (has_earlier_bytes_) CutTo(0);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = write(descriptor_, rest.data(), rest.size());
    const int code = errno;
    if (written >= 0) {
      rest.remove_prefix(static_cast<size_t>(written));
    } else if (code == EAGAIN) {
      pollfd writable = {.fd = descriptor_, .events = POLLOUT};
      poll(&writable, 1, -1);
    } else if (code == EPIPE) {
      throw PipeClosed();
    } else if (code != EINTR) {
      // Half a row could pass for a whole one, with a shorter number in it.
      const off_t whole = lseek(descriptor_, 0, SEEK_CUR) - (std::ssize(bytes) - std::ssize(rest));
      if (rest.size() < bytes.size() && whole >= 0 && ftruncate(descriptor_, whole) == 0) {
        lseek(descriptor_, whole, SEEK_SET);
      }
      FailOutput(name_, "write", code);
    }
  }
  size_ += std::ssize(bytes);
}

void OutputFile::Overwrite(int64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) Fail("write");
    bytes.remove_prefix(static_cast<size_t>(written));
    offset += written;
  }
}

void OutputFile::Sync() const {
  // Pipes and devices have nothing to synchronise.
  if (fsync(descriptor_) != 0 && errno != EINVAL && errno != ENOTSUP) Fail("write");
}

void OutputFile::Close() {
  if (descriptor_ < 0) return;
  if (has_earlier_bytes_) CutTo(0);
  // A network file system reports a failed write at any close, so the descriptor itself can stay
  // open, and keep its lock until the file has its name.
  if (close(dup(descriptor_)) != 0 && errno != EINTR) Fail("close");
  removes_partial_ = false;
  if (!partial_path_.empty() && std::rename(partial_path_.c_str(), final_path_.c_str()) != 0) {
    const int code = errno;
    FailOutput(partial_path_, Cat("rename to ", final_path_), code);
  }
  if (!is_stdout_) close(descriptor_);
  descriptor_ = -1;
}

void OutputFile::Fail(std::string_view verb) const { FailOutput(name_, verb, errno); }

void WriteWholeFile(const std::string& path, std::string_view content) {
  OutputFile file(path);
  file.Write(content);
  file.Close();
}

}  // namespace bitmaze
