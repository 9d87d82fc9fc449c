#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/errors.h"

namespace bitmaze {

// A file was written to during the run, so the rows may come from two versions of it.
struct InputChanged : FileError {
  explicit InputChanged(const std::string& name) : FileError(name + " changed while it was read") {}
};

// Bytes that come once, in order: a pipe, a decompressor, a member of an archive.
class Stream {
 public:
  virtual ~Stream() = default;

  // Reads at least one byte, or none at the end. Throws BadInput or LimitReached, but only once the
  // sound bytes before the damage have been returned. Calls never overlap.
  virtual size_t Read(char* out, size_t size) = 0;
};

// Bytes by offset, for any number of threads.
class Bytes {
 public:
  virtual ~Bytes() = default;

  // Reads at least one byte, or none at the end. Throws BadInput at damage.
  virtual size_t ReadSome(int64_t offset, char* out, size_t size) = 0;
  // Known for files and memory, which can be read in any order, again and again. Otherwise this is
  // a window on a stream, which holds everything from the last Release to the farthest read.
  virtual std::optional<int64_t> size() const = 0;
  // The bytes before `offset` will not be read again.
  virtual void Release(int64_t /*offset*/) {}

  // Fewer than `size` only at the end.
  size_t Read(int64_t offset, char* out, size_t size);
  std::string ReadString(int64_t offset, size_t size);
  // The first bytes. It stops quietly short of damage, unless that leaves nothing.
  std::string ReadHead(size_t size);

 private:
  void AppendTo(std::string& text, int64_t offset, size_t size);
};

// Throws BadInput, with the system's reason. A pipe or a device gives a window on a stream. Reading
// a file that has changed since throws InputChanged.
std::shared_ptr<Bytes> OpenFile(const std::string& path);
std::shared_ptr<Bytes> OpenStdin();
std::shared_ptr<Bytes> BytesInMemory(std::string content);
std::shared_ptr<Bytes> WindowOn(std::unique_ptr<Stream> stream);

// Makes every wait for a silent pipe end in BadInput, from now on. Safe in a signal handler.
void StopWaitingForPipes();

// The same for some paths only, where "-" is stdin, and only while this object lives.
class PipeInterruption {
 public:
  explicit PipeInterruption(const std::vector<std::string>& paths);
  PipeInterruption(const PipeInterruption&) = delete;
  PipeInterruption& operator=(const PipeInterruption&) = delete;
  ~PipeInterruption();

 private:
  std::vector<std::string> names_;
};

// Reads from `offset` on, and releases what it has read.
std::unique_ptr<Stream> StreamOf(std::shared_ptr<Bytes> bytes, int64_t offset = 0);

// `bytes` if its size is known. Otherwise a copy: in memory, or past a few megabytes in a
// temporary file that has no name.
std::shared_ptr<Bytes> Seekable(std::shared_ptr<Bytes> bytes);

}  // namespace bitmaze
