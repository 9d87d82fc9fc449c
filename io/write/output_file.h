#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bitmaze {

// The reader of a pipe has gone; the run ends quietly.
struct PipeClosed {};

// Where bytes go.
class Output {
 public:
  virtual ~Output() = default;

  virtual void Write(std::string_view bytes) = 0;
  // Replaces bytes that were written; a pipe cannot.
  virtual void Overwrite(int64_t offset, std::string_view bytes) = 0;
  virtual int64_t size() const = 0;
};

// A file or stdout, without a buffer. Every failure throws FileError, which names the file.
//
// A file that exists is whole: the bytes go to FILE.partial, which is locked against other runs,
// and only Close renames it. Stdout, devices and pipes are written directly.
class OutputFile final : public Output {
 public:
  // An empty path, or "-", is stdout. An earlier run's partial file stays until the first write.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  // Without Close or KeepPartial, what was written is removed.
  ~OutputFile() override;

  // If it fails, a file is cut back to where it ended before.
  void Write(std::string_view bytes) override;
  void Overwrite(int64_t offset, std::string_view bytes) override;
  int64_t size() const override { return size_; }

  // Empty for an output that is written directly.
  const std::string& partial_path() const { return partial_path_; }
  // Cuts the partial file to `size` bytes, after which writing goes on.
  void CutTo(int64_t size);
  // Whether the partial file stays if the output is never closed.
  void KeepPartial(bool keep = true) { removes_partial_ = !keep; }

  // Returns once what was written is on the disk. Another thread may be writing.
  void Sync() const;
  void Close();

 private:
  void LockPartial();
  [[noreturn]] void Fail(std::string_view verb) const;

  std::string name_;
  std::string final_path_;  // Where any links lead.
  std::string partial_path_;
  int descriptor_ = -1;
  int64_t size_ = 0;
  bool is_stdout_ = false;
  bool has_earlier_bytes_ = false;
  bool removes_partial_ = false;
};

// Where this output would be written before it is whole; empty if it would be written directly.
std::string PartialPathOf(const std::string& path);

void WriteWholeFile(const std::string& path, std::string_view content);

}  // namespace bitmaze
