#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "io/formats/archives/entry_reader.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {

// An archive whose files can be opened by name, in any order and on any thread. One that comes as
// a stream is first copied, still packed, as Seekable does.
class Archive {
 public:
  static std::shared_ptr<Archive> Zip(std::shared_ptr<Bytes> bytes);
  // From the header at `offset` on.
  static std::shared_ptr<Archive> Tar(std::shared_ptr<Bytes> bytes, int64_t offset);

  Archive(ArchiveKind kind, std::shared_ptr<Bytes> bytes, int64_t offset);

  // A new pass over the files.
  std::unique_ptr<EntryReader> NewReader() const;
  // Null if there is no such file before any damage. Damage in it is found as it is read.
  std::shared_ptr<Bytes> Open(const std::string& name);

  ArchiveKind kind() const { return kind_; }

 private:
  void ListEntries();

  ArchiveKind kind_;
  std::shared_ptr<Bytes> bytes_;
  int64_t offset_;

  std::mutex mutex_;
  std::optional<std::map<std::string, ArchiveEntry>> entries_;  // Listed when first needed.
  std::string last_name_;                                       // Many scenarios name one map.
  std::shared_ptr<Bytes> last_bytes_;
};

// A file's bytes: in memory if it is small, so that it no longer needs its archive, and otherwise
// a window on `stream`.
std::shared_ptr<Bytes> ContentOf(const ArchiveEntry& entry, std::unique_ptr<Stream> stream);

}  // namespace bitmaze
