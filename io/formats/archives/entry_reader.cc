#include "io/formats/archives/entry_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <filesystem>
#include <new>
#include <utility>

#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/bytes/decompress.h"

namespace bitmaze {
namespace {

constexpr size_t kReadAfterJump = 4 << 10;
constexpr size_t kLongestRead = 128 << 10;
constexpr int64_t kTarBlock = 512;

// libarchive gives names in the locale's encoding, and none at all if they do not fit it.
int NextHeaderInUtf8(archive* reader, archive_entry** entry) {
  static const locale_t kUtf8 = [] {
    const locale_t plain = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return plain != nullptr ? plain : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", nullptr);
  }();
  const locale_t before = uselocale(kUtf8);
  const int status = archive_read_next_header(reader, entry);
  uselocale(before);
  return status;
}

}  // namespace

EntryReader::EntryReader(ArchiveKind kind, std::shared_ptr<Bytes> bytes, int64_t offset)
    : kind_(kind),
      bytes_(std::move(bytes)),
      directory_(kind == ArchiveKind::kZip ? FindZipDirectory(*bytes_) : std::nullopt),
      end_(directory_ ? directory_->end : bytes_->size().value_or(INT64_MAX)),
      first_offset_(offset),
      offset_(offset),
      buffer_(new char[kLongestRead]),
      read_size_(kReadAfterJump),
      archive_(archive_read_new()) {
  if (archive_ == nullptr) throw std::bad_alloc();
  if (kind == ArchiveKind::kTar) archive_read_support_format_tar(archive_);
  if (kind == ArchiveKind::kZip) archive_read_support_format_zip_seekable(archive_);
  if (kind == ArchiveKind::kCutZip) archive_read_support_format_zip_streamable(archive_);
  archive_read_set_format_option(archive_, "zip", "mac-ext", nullptr);
  archive_clear_error(archive_);

  archive_read_set_callback_data(archive_, this);
  archive_read_set_read_callback(
      archive_, [](archive*, void* data, const void** out) -> la_ssize_t {
        auto& self = *static_cast<EntryReader*>(data);
        try {
          const auto wanted = static_cast<size_t>(std::clamp<int64_t>(
              self.end_ - self.offset_, 0, static_cast<int64_t>(self.read_size_)));
          const size_t size =
              wanted == 0 ? 0 : self.bytes_->ReadSome(self.offset_, self.buffer_.get(), wanted);
          self.ran_out_ = size == 0;
          self.offset_ += static_cast<int64_t>(size);
          self.read_size_ = std::min(2 * self.read_size_, kLongestRead);
          *out = self.buffer_.get();
          return static_cast<la_ssize_t>(size);
        } catch (...) {
          self.error_ = std::current_exception();
          return ARCHIVE_FATAL;
        }
      });
  if (!bytes_->size()) return;
  archive_read_set_skip_callback(archive_, [](archive*, void* data, la_int64_t size) -> la_int64_t {
    auto& self = *static_cast<EntryReader*>(data);
    size = std::clamp<int64_t>(self.end_ - self.offset_, 0, size);
    self.offset_ += size;
    self.read_size_ = kReadAfterJump;
    return size;
  });
  if (kind != ArchiveKind::kZip) return;
  archive_read_set_seek_callback(
      archive_, [](archive*, void* data, la_int64_t to, int whence) -> la_int64_t {
        auto& self = *static_cast<EntryReader*>(data);
        const int64_t size = self.end_;
        const int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self.offset_ : size;
        if (to < -base || to > size - base) return ARCHIVE_FATAL;
        self.read_size_ = kReadAfterJump;
        return self.offset_ = base + to;
      });
}

EntryReader::~EntryReader() { archive_read_free(archive_); }

std::optional<ArchiveEntry> EntryReader::Next() {
  if (!std::exchange(opened_, true) && archive_read_open1(archive_) != ARCHIVE_OK) {
    Fail(ARCHIVE_FATAL);
  }
  while (true) {
    Pass();
    archive_entry* entry = nullptr;
    const int status = NextHeaderInUtf8(archive_, &entry);
    const int64_t offset = first_offset_ + archive_read_header_position(archive_);
    if (status == ARCHIVE_EOF) {
      CheckEnd(offset);
      return std::nullopt;
    }
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) Fail(ARCHIVE_FATAL);
    archive_clear_error(archive_);
    ++entries_;
    in_file_ = true;
    encrypted_ = archive_entry_is_encrypted(entry) != 0;
    file_offset_ = 0;
    const bool is_link =
        archive_entry_hardlink(entry) != nullptr || archive_entry_filetype(entry) == AE_IFLNK;
    if (archive_entry_filetype(entry) == AE_IFDIR && archive_entry_size(entry) == 0) continue;
    const char* const name = archive_entry_pathname(entry);
    return ArchiveEntry{.name = name != nullptr
                                    ? std::filesystem::path(name).lexically_normal().string()
                                    : Cat("member ", entries_ - 1),
                        .size = archive_entry_size_is_set(entry) != 0
                                    ? std::optional<int64_t>(archive_entry_size(entry))
                                    : std::nullopt,
                        .is_link = is_link,
                        .ordinal = entries_ - 1,
                        .offset = offset};
  }
}

size_t EntryReader::Read(char* out, size_t size) {
  while (hole_ == 0 && block_.empty() && ReadBlock()) {
  }
  if (hole_ > 0) {
    size = std::min(size, static_cast<size_t>(hole_));
    std::fill_n(out, size, '\0');
    hole_ -= static_cast<int64_t>(size);
    return size;
  }
  size = block_.copy(out, size);
  block_.remove_prefix(size);
  return size;
}

void EntryReader::Pass() {
  if (bytes_->size()) {
    if (in_file_ && archive_read_data_skip(archive_) < ARCHIVE_WARN) Fail(ARCHIVE_FATAL);
  } else {
    while (ReadBlock()) {  // Unlike a skip, this lets go of what it passes.
    }
  }
  in_file_ = false;
  hole_ = 0;
  block_ = {};
}

bool EntryReader::ReadBlock() {
  if (!in_file_) return false;
  const void* data = nullptr;
  size_t size = 0;
  la_int64_t offset = 0;
  errno = 0;  // Fail reads it.
  const int status = archive_read_data_block(archive_, &data, &size, &offset);
  if (status < ARCHIVE_OK) Fail(status, true);  // A wrong CRC is only a warning to libarchive.
  hole_ = kind_ == ArchiveKind::kTar ? std::max<int64_t>(offset - file_offset_, 0) : 0;
  if (status == ARCHIVE_EOF) {
    in_file_ = false;
    return false;
  }
  file_offset_ += hole_ + static_cast<int64_t>(size);
  block_ = {static_cast<const char*>(data), size};
  bytes_->Release(first_offset_ + archive_filter_bytes(archive_, 0));
  return true;
}

// Reads on to the last byte, so that the checksum of any compression around the archive is seen.
void EntryReader::CheckEnd(int64_t offset) {
  broken_ = true;
  if (kind_ != ArchiveKind::kTar) offset = bytes_->size().value_or(offset);
  const int64_t first = offset;
  while (const size_t size = bytes_->ReadSome(offset, buffer_.get(), kLongestRead)) {
    if (std::any_of(buffer_.get(), buffer_.get() + size, [](char byte) { return byte != 0; })) {
      throw BadInput("damaged tar archive: data follows its end mark");
    }
    offset += static_cast<int64_t>(size);
    bytes_->Release(offset);
  }
  if (kind_ == ArchiveKind::kTar && offset - first < kTarBlock) {
    throw BadInput("damaged tar archive: it is cut short, with no end mark");
  }
  // libarchive passes over entries that it cannot place. Some writers let a count of 16 bits wrap.
  if (directory_ && (directory_->entries - entries_) % 65536 != 0) {
    throw BadInput("damaged zip archive: its directory has lost some files");
  }
  if (kind_ == ArchiveKind::kCutZip) {
    throw BadInput("damaged zip archive: it is cut short, or its directory is damaged");
  }
}

void EntryReader::Fail(int status, bool in_content) {
  broken_ = status == ARCHIVE_FATAL;
  in_file_ = false;
  block_ = {};
  // libarchive's own error number does not tell a decoder's failed allocation from damage.
  if (in_content && errno == ENOMEM && file_offset_ == 0) throw NoMemoryToUnpack();
  if (error_) std::rethrow_exception(error_);
  if (in_content && encrypted_) throw BadInput("the file is encrypted; unpack the archive");
  const std::string damaged =
      Cat("damaged ", kind_ == ArchiveKind::kTar ? "tar" : "zip", " archive");
  if (ran_out_ && kind_ != ArchiveKind::kZip) throw BadInput(Cat(damaged, ": it is cut short"));
  const char* const text = archive_error_string(archive_);
  const std::string detail =
      text != nullptr ? Cat(" (", absl::StripAsciiWhitespace(text), ")") : "";
  if (!in_content) throw BadInput(Cat(damaged, ": a header cannot be read", detail));
  const std::string cause =
      Cat(damaged, ": a file cannot be unpacked, or fails its checksum", detail);
  if (file_offset_ == 0) throw BadInput(cause);  // No byte of it has been given out.
  throw CorruptStream(cause);
}

}  // namespace bitmaze
