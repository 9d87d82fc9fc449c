#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/formats/archives/zip_records.h"
#include "io/read/bytes/bytes.h"

struct archive;

namespace bitmaze {

enum class ArchiveKind : uint8_t {
  kTar,
  kZip,     // Read by its central directory; the bytes have a size.
  kCutZip,  // Read by its local headers, as one that has lost that directory must be.
};

struct ArchiveEntry {
  std::string name;             // A normal path, with no "./".
  std::optional<int64_t> size;  // As claimed.
  bool is_link = false;
  int64_t ordinal = 0;  // Among the files and folders.
  int64_t offset = 0;   // Of its header, unless a zip is read by its directory.
};

// One pass of libarchive over the files in an archive. It also finds the damage that libarchive
// lets by. Every call may throw BadInput.
class EntryReader {
 public:
  // Except by a zip's directory, an archive may be entered at the offset of any header.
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
  [[noreturn]] void Fail(int status, bool in_content = false);

  ArchiveKind kind_;
  std::shared_ptr<Bytes> bytes_;
  std::optional<ZipDirectory> directory_;
  int64_t
      end_;  // Of what libarchive is shown. It would not find a zip's end before a long comment.
  int64_t first_offset_;
  int64_t offset_;  // Of the next read from `bytes_`.
  std::unique_ptr<char[]> buffer_;
  size_t read_size_;
  archive* archive_;
  std::exception_ptr error_;  // From `bytes_`; it must not pass through libarchive.
  bool opened_ = false;
  bool broken_ = false;
  int64_t entries_ = 0;   // Files and folders.
  bool ran_out_ = false;  // libarchive has asked for bytes past the end.

  bool in_file_ = false;
  bool encrypted_ = false;
  int64_t file_offset_ = 0;
  int64_t hole_ = 0;  // The zeros of a sparse file that come before `block_`.
  std::string_view block_;
};

}  // namespace bitmaze
