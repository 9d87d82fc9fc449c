#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/bytes/bytes.h"

struct archive;

namespace bitmaze {

enum class ArchiveKind : uint8_t {
  kTar,
  kZip,     // Read by its central directory; the bytes have a size.
  kCutZip,  // Has lost that directory: read by its local headers, for what can be saved.
};

struct ArchiveEntry {
  std::string name;             // A normal path, with no "./".
  std::optional<int64_t> size;  // As claimed.
  bool is_link = false;
  int64_t ordinal = 0;  // Among the files.
  int64_t offset = 0;   // Of its header, in a tar.
};

// One pass of libarchive over the files in an archive. It also finds the damage that libarchive
// lets by. Every call may throw BadInput.
class EntryReader {
 public:
  // A tar may be entered at the offset of any header.
  EntryReader(ArchiveKind kind, std::shared_ptr<Bytes> bytes, int64_t offset = 0);
  EntryReader(const EntryReader&) = delete;
  EntryReader& operator=(const EntryReader&) = delete;
  ~EntryReader();

  std::optional<ArchiveEntry> Next();
  // As Stream::Read, in the current file. Its checksum is known to be right only at the end.
  size_t Read(char* out, size_t size);
  // Passes the rest of the current file.
  void Pass();

  // Whether damage has ended this pass, and not only one file.
  bool broken() const { return broken_; }

 private:
  bool ReadBlock();
  void CheckEnd(int64_t offset);
  [[noreturn]] void Fail(int status);

  ArchiveKind kind_;
  std::shared_ptr<Bytes> bytes_;
  int64_t first_offset_;
  int64_t offset_;  // Of the next read from `bytes_`.
  std::unique_ptr<char[]> buffer_;
  size_t read_size_;
  archive* archive_;
  std::exception_ptr error_;  // From `bytes_`; it must not pass through libarchive.
  bool opened_ = false;
  bool broken_ = false;
  int64_t entries_ = 0;  // Files and folders.
  int64_t files_ = 0;

  bool in_file_ = false;
  int64_t file_offset_ = 0;
  std::string_view block_;
};

}  // namespace bitmaze
