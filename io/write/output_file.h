#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bitmaze {

// The reader of a pipe has gone; the run ends quietly.
struct PipeClosed {};

// A file or stdout, without a buffer. Every failure throws FileError, which names the file.
class OutputFile {
 public:
  // An empty path, or "-", is stdout. The first `kept` bytes of a file stay, and writing goes on
  // after them.
  explicit OutputFile(const std::string& path, int64_t kept = 0);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // If it fails, a file is cut back to where it ended before.
  void Write(std::string_view bytes);
  // Replaces bytes that were written; a pipe cannot.
  void Overwrite(int64_t offset, std::string_view bytes);
  // Returns once what was written is on the disk. Another thread may be writing.
  void Sync() const;
  void Close();

  int64_t size() const { return size_; }

 private:
  [[noreturn]] void Fail(std::string_view verb) const;

  std::string name_;
  int descriptor_ = -1;
  int64_t size_ = 0;
  bool is_stdout_ = false;
};

// Throws the FileError that opening this output would, and touches nothing.
void RequireWritable(const std::string& path);

}  // namespace bitmaze
