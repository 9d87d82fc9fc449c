// Bytes from file descriptors: files, pipes, and the temporary copy of a stream.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <set>
#include <system_error>
#include <tuple>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {
namespace {

std::atomic<bool> pipes_are_abandoned = false;

// The names of the interrupted pipes. Only a call that is being stopped has any.
std::atomic<size_t> interrupted_count = 0;
std::mutex interrupted_mutex;
std::multiset<std::string> interrupted_names;

std::string PipeName(const std::string& path) {
  return path == "-" || path == "<stdin>" ? "/dev/stdin" : path;
}

bool IsInterrupted(const std::string& name) {
  if (pipes_are_abandoned || interrupted_count == 0) return pipes_are_abandoned;
  const std::lock_guard lock(interrupted_mutex);
  return interrupted_names.contains(name);
}

std::string SystemReason() { return std::generic_category().message(errno); }

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }

 private:
  int number_;
};

// The size and the time of the last write.
std::tuple<int64_t, int64_t, int64_t> VersionOf(const struct stat& status) {
#ifdef __APPLE__
  const timespec& written = status.st_mtimespec;
#else
  const timespec& written = status.st_mtim;
#endif
  return {status.st_size, written.tv_sec, written.tv_nsec};
}

// Reading costs no more than mapping, and a file that shrinks is an error instead of a signal.
class FileBytes : public Bytes {
 public:
  FileBytes(std::string name, Descriptor file, const struct stat& status, int64_t first)
      : name_(std::move(name)),
        file_(std::move(file)),
        version_(VersionOf(status)),
        first_(first),
        size_(status.st_size - first) {}

  size_t ReadSome(int64_t offset, char* out, size_t size) override {
    if (offset >= size_ || size == 0) return 0;
    size = std::min(size, static_cast<size_t>(size_ - offset));
    while (true) {
      const ssize_t got = pread(file_.get(), out, size, first_ + offset);
      if (got >= 0) RequireUnchanged();
      if (got > 0) return static_cast<size_t>(got);
      if (got == 0) throw BadInput("the file is shorter than its stated size");
      if (errno != EINTR) throw BadInput(Cat("cannot be read: ", SystemReason()));
    }
  }
  std::optional<int64_t> size() const override { return size_; }

 private:
  // After each read, so that no bytes of two versions are ever mixed.
  void RequireUnchanged() const {
    struct stat status = {};
    if (fstat(file_.get(), &status) == 0 && VersionOf(status) != version_)
      throw InputChanged(name_);
  }

  const std::string name_;
  const Descriptor file_;
  const std::tuple<int64_t, int64_t, int64_t> version_;
  const int64_t first_;
  const int64_t size_;
};

class PipeStream : public Stream {
 public:
  PipeStream(const std::string& path, Descriptor pipe)
      : name_(PipeName(path)), pipe_(std::move(pipe)) {
#ifdef F_SETPIPE_SZ
    // A larger pipe means fewer switches between writer and reader. A refusal does no harm.
    fcntl(pipe_.get(), F_SETPIPE_SZ, 1 << 20);
#endif
  }

  size_t Read(char* out, size_t size) override {
    constexpr int kPatienceMs = 100;
    while (!IsInterrupted(name_)) {
      pollfd wanted = {.fd = pipe_.get(), .events = POLLIN};
      const int ready = poll(&wanted, 1, kPatienceMs);
      if (ready == 0 || (ready < 0 && errno == EINTR)) continue;
      const ssize_t got = read(pipe_.get(), out, size);
      if (got >= 0) return static_cast<size_t>(got);
      if (errno != EINTR && errno != EAGAIN)
        throw BadInput(Cat("cannot be read: ", SystemReason()));
    }
    throw BadInput("interrupted");
  }

 private:
  const std::string name_;
  const Descriptor pipe_;
};

std::shared_ptr<Bytes> BytesOfDescriptor(const std::string& name, Descriptor file,
                                         bool from_its_offset) {
  struct stat status = {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) throw BadInput(SystemReason());
  if (S_ISDIR(status.st_mode)) throw BadInput("this is a folder");
  if (!S_ISREG(status.st_mode))
    return WindowOn(std::make_unique<PipeStream>(name, std::move(file)));
  const int64_t first =
      from_its_offset ? std::clamp<int64_t>(lseek(file.get(), 0, SEEK_CUR), 0, status.st_size) : 0;
  return std::make_shared<FileBytes>(name, std::move(file), status, first);
}

Descriptor NamelessFile() {
  const char* const folder = std::getenv("TMPDIR");
  std::string path = Cat(folder != nullptr && *folder != 0 ? folder : "/tmp", "/bitmaze-XXXXXX");
  Descriptor file(mkstemp(path.data()));
  if (file.get() < 0)
    throw BadInput(Cat("no temporary file can be made in TMPDIR: ", SystemReason()));
  unlink(path.c_str());
  return file;
}

void WriteCopy(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t done = write(file.get(), bytes.data(), bytes.size());
    if (done < 0 && errno == EINTR) continue;
    if (done < 0) throw BadInput(Cat("its temporary copy in TMPDIR failed: ", SystemReason()));
    bytes.remove_prefix(static_cast<size_t>(done));
  }
}

}  // namespace

std::shared_ptr<Bytes> OpenFile(const std::string& path) {
#ifdef __linux__
  // Then it is poll that waits for a FIFO's writer, and that wait can be interrupted.
  constexpr int kFlags = O_RDONLY | O_CLOEXEC | O_NONBLOCK;
#else
  constexpr int kFlags = O_RDONLY | O_CLOEXEC;
#endif
  return BytesOfDescriptor(path, Descriptor(open(path.c_str(), kFlags)), false);
}

std::shared_ptr<Bytes> OpenStdin() {
  return BytesOfDescriptor("<stdin>", Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)), true);
}

void StopWaitingForPipes() { pipes_are_abandoned = true; }

PipeInterruption::PipeInterruption(const std::vector<std::string>& paths) {
  const std::lock_guard lock(interrupted_mutex);
  for (const std::string& path : paths)
    interrupted_names.insert(names_.emplace_back(PipeName(path)));
  interrupted_count = interrupted_names.size();
}

PipeInterruption::~PipeInterruption() {
  const std::lock_guard lock(interrupted_mutex);
  for (const std::string& name : names_) interrupted_names.erase(interrupted_names.find(name));
  interrupted_count = interrupted_names.size();
}

std::shared_ptr<Bytes> Seekable(std::shared_ptr<Bytes> bytes) {
  constexpr size_t kMostInMemory = size_t{4} << 20;
  if (bytes->size()) return bytes;
  std::string piece = bytes->ReadString(0, kMostInMemory);
  if (piece.size() < kMostInMemory) return BytesInMemory(std::move(piece));
  Descriptor file = NamelessFile();
  int64_t size = 0;
  for (size_t got = piece.size(); got > 0;
       got = bytes->ReadSome(size, piece.data(), piece.size())) {
    WriteCopy(file, {piece.data(), got});
    size += static_cast<int64_t>(got);
    bytes->Release(size);
  }
  return BytesOfDescriptor("a temporary copy", std::move(file), false);
}

}  // namespace bitmaze
