#include "io/write/output_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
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

}  // namespace

OutputFile::OutputFile(const std::string& path, int64_t kept)
    : name_(path), size_(kept), is_stdout_(path.empty() || path == "-") {
  if (is_stdout_) {
    name_ = "<stdout>";
    descriptor_ = STDOUT_FILENO;
    return;
  }
  descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC | (kept > 0 ? 0 : O_CREAT | O_TRUNC), 0666);
  if (descriptor_ < 0) Fail("write");
  if (kept > 0 && (ftruncate(descriptor_, kept) != 0 || lseek(descriptor_, kept, SEEK_SET) < 0)) {
    const int code = errno;
    close(descriptor_);
    FailOutput(name_, "write", code);
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0 && !is_stdout_) close(descriptor_);
}

void OutputFile::Write(std::string_view bytes) {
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
  // A network file system reports a failed write at any close, so stdout itself can stay open.
  const int descriptor = std::exchange(descriptor_, -1);
  if (close(is_stdout_ ? dup(descriptor) : descriptor) != 0 && errno != EINTR) Fail("close");
}

void OutputFile::Fail(std::string_view verb) const { FailOutput(name_, verb, errno); }

void RequireWritable(const std::string& path) {
  if (path.empty() || path == "-") return;
  struct stat status = {};
  if (stat(path.c_str(), &status) == 0) {
    if (S_ISDIR(status.st_mode)) FailOutput(path, "write", EISDIR);
    if (access(path.c_str(), W_OK) != 0) FailOutput(path, "write", errno);
    return;
  }
  if (errno != ENOENT) FailOutput(path, "write", errno);
  const std::filesystem::path folder = std::filesystem::path(path).parent_path() / ".";
  if (access(folder.c_str(), W_OK) != 0) FailOutput(path, "write", errno);
}

}  // namespace bitmaze
