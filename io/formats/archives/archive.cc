#include "io/formats/archives/archive.h"

#include <exception>
#include <utility>
#include <vector>

#include "engine/errors.h"
#include "io/formats/archives/zip_records.h"

namespace bitmaze {
namespace {

constexpr int64_t kSmallFileBytes = 1 << 20;

// Sound bytes, and then the damage that ended them.
class DamagedBytes : public Bytes {
 public:
  DamagedBytes(std::shared_ptr<Bytes> sound, const std::exception_ptr& damage)
      : sound_(std::move(sound)) {
    damage_ = damage;  // As an initialiser, clang-tidy takes it for a forgotten throw.
  }

  size_t ReadSome(int64_t offset, char* out, size_t size) override {
    size = sound_->ReadSome(offset, out, size);
    if (size == 0) std::rethrow_exception(damage_);
    return size;
  }
  std::optional<int64_t> size() const override { return sound_->size(); }

 private:
  std::shared_ptr<Bytes> sound_;
  std::exception_ptr damage_;
};

// Ends quietly at damage, and notes it.
class SoundPart : public Stream {
 public:
  SoundPart(std::unique_ptr<Stream> stream, std::exception_ptr& damage)
      : stream_(std::move(stream)), damage_(damage) {}

  size_t Read(char* out, size_t size) override {
    try {
      return damage_ ? 0 : stream_->Read(out, size);
    } catch (const BadInput&) {
      damage_ = std::current_exception();
      return 0;
    }
  }

 private:
  std::unique_ptr<Stream> stream_;
  std::exception_ptr& damage_;
};

// A copy from `offset` on, in which the files before any damage can still be read.
std::shared_ptr<Bytes> CopyOfStream(std::shared_ptr<Bytes> bytes, int64_t offset) {
  std::exception_ptr damage;
  auto sound =
      Seekable(WindowOn(std::make_unique<SoundPart>(StreamOf(std::move(bytes), offset), damage)));
  if (!damage) return sound;
  return std::make_shared<DamagedBytes>(std::move(sound), damage);
}

bool HasOwnDirectory(const std::shared_ptr<Bytes>& bytes) {
  if (!FindZipDirectory(*bytes)) return false;
  try {
    EntryReader(ArchiveKind::kZip, bytes).Next();
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

class FileInArchive : public Stream {
 public:
  explicit FileInArchive(std::unique_ptr<EntryReader> reader) : reader_(std::move(reader)) {}
  size_t Read(char* out, size_t size) override { return reader_->Read(out, size); }

 private:
  std::unique_ptr<EntryReader> reader_;
};

}  // namespace

std::shared_ptr<Archive> Archive::Zip(std::shared_ptr<Bytes> bytes) {
  if (!bytes->size()) bytes = CopyOfStream(std::move(bytes), 0);
  const ArchiveKind kind = HasOwnDirectory(bytes) ? ArchiveKind::kZip : ArchiveKind::kCutZip;
  return std::make_shared<Archive>(kind, std::move(bytes), 0);
}

std::shared_ptr<Archive> Archive::Tar(std::shared_ptr<Bytes> bytes, int64_t offset) {
  if (!bytes->size()) bytes = CopyOfStream(std::move(bytes), std::exchange(offset, 0));
  return std::make_shared<Archive>(ArchiveKind::kTar, std::move(bytes), offset);
}

Archive::Archive(ArchiveKind kind, std::shared_ptr<Bytes> bytes, int64_t offset)
    : kind_(kind), bytes_(std::move(bytes)), offset_(offset) {}

std::unique_ptr<EntryReader> Archive::NewReader() const {
  return std::make_unique<EntryReader>(kind_, bytes_, offset_);
}

void Archive::ListEntries() {
  entries_.emplace();
  try {
    const auto directory = kind_ == ArchiveKind::kZip ? FindZipDirectory(*bytes_) : std::nullopt;
    const auto offsets =
        directory ? LocalHeaderOffsets(*bytes_, *directory) : std::vector<int64_t>();
    const auto reader = NewReader();
    while (std::optional<ArchiveEntry> entry = reader->Next()) {
      if (entry->ordinal < std::ssize(offsets)) entry->offset = offsets[entry->ordinal];
      (*entries_)[entry->name] = *entry;
    }
  } catch (const BadInput&) {
    // The walk over the members reports it.
  }
}

std::shared_ptr<Bytes> Archive::Open(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (last_bytes_ && name == last_name_) return last_bytes_;
  if (!entries_) ListEntries();
  const auto found = entries_->find(name);
  if (found == entries_->end()) return nullptr;
  const ArchiveEntry& entry = found->second;
  // Going through a zip's directory would cost time for every file in it.
  auto reader = std::make_unique<EntryReader>(
      kind_ == ArchiveKind::kTar ? kind_ : ArchiveKind::kCutZip, bytes_, entry.offset);
  const std::optional<ArchiveEntry> local = reader->Next();
  if (!local || local->name != name) {
    throw BadInput("damaged archive: a file is not where its directory says");
  }
  auto bytes = ContentOf(entry, std::make_unique<FileInArchive>(std::move(reader)));
  if (bytes->size()) {
    last_name_ = name;
    last_bytes_ = bytes;
  }
  return bytes;
}

std::shared_ptr<Bytes> ContentOf(const ArchiveEntry& entry, std::unique_ptr<Stream> stream) {
  const auto damaged = [](std::string sound, const std::exception_ptr& damage) {
    // With no size, nobody can stop at the last byte without meeting the damage.
    return WindowOn(
        StreamOf(std::make_shared<DamagedBytes>(BytesInMemory(std::move(sound)), damage)));
  };
  if (entry.is_link) {
    return damaged("", std::make_exception_ptr(BadInput("a link in an archive is not followed")));
  }
  if (!entry.size || *entry.size < 0 || *entry.size > kSmallFileBytes) {
    return WindowOn(std::move(stream));
  }
  std::string content(*entry.size + 1, '\0');
  size_t filled = 0;
  try {
    while (const size_t size = stream->Read(&content[filled], content.size() - filled)) {
      filled += size;
      if (filled == content.size())
        throw BadInput("damaged archive: a file is longer than it says");
    }
  } catch (const BadInput&) {
    // A file that is all there, and still damaged, has failed its checksum: none of it is sound.
    content.resize(filled + 1 >= content.size() ? 0 : filled);
    return damaged(std::move(content), std::current_exception());
  }
  content.resize(filled);
  return BytesInMemory(std::move(content));
}

}  // namespace bitmaze
