#include "io/formats/archives/zip_records.h"

#include <algorithm>
#include <string>

namespace bitmaze {
namespace {

int64_t LittleEndian(std::string_view bytes, size_t at, size_t size) {
  int64_t value = 0;
  while (size-- > 0) value = value << 8 | static_cast<uint8_t>(bytes[at + size]);
  return value;
}

// The offset in a central header. One of 4 GiB or more is in the zip64 field, after the sizes that
// are that large too.
int64_t LocalHeaderOffset(std::string_view header, std::string_view extra) {
  constexpr int64_t kInZip64 = 0xffffffff;
  const int64_t offset = LittleEndian(header, 42, 4);
  const size_t at = 4 + (LittleEndian(header, 20, 4) == kInZip64 ? 8 : 0) +
                    (LittleEndian(header, 24, 4) == kInZip64 ? 8 : 0);
  while (offset == kInZip64 && extra.size() >= at + 8) {
    if (LittleEndian(extra, 0, 2) == 1) return LittleEndian(extra, at, 7);
    extra.remove_prefix(std::min<size_t>(extra.size(), 4 + LittleEndian(extra, 2, 2)));
  }
  return offset;
}

}  // namespace

std::optional<std::string_view> FirstNameInZip(std::string_view head) {
  constexpr size_t kLocalHeader = 30;
  if (!head.starts_with("PK\3\4")) return std::nullopt;
  if (head.size() < kLocalHeader) return "";
  return head.substr(kLocalHeader, LittleEndian(head, 26, 2));
}

std::optional<ZipDirectory> FindZipDirectory(Bytes& bytes) {
  constexpr size_t kLongestComment = 0xffff;
  constexpr size_t kEndRecord = 22;
  constexpr size_t kLocator = 20;
  constexpr size_t kEndRecord64 = 56;
  constexpr int64_t kTailBytes = kEndRecord64 + kLocator + kEndRecord + kLongestComment;
  const int64_t size = bytes.size().value_or(0);
  const int64_t from = std::max<int64_t>(0, size - kTailBytes);
  const std::string tail = bytes.ReadString(from, size - from);
  for (size_t at = tail.rfind("PK\5\6"); at != tail.npos && at > 0;
       at = tail.rfind("PK\5\6", at - 1)) {
    if (at + kEndRecord > tail.size()) continue;
    ZipDirectory directory = {.entries = LittleEndian(tail, at + 10, 2),
                              .offset = LittleEndian(tail, at + 16, 4),
                              .size = LittleEndian(tail, at + 12, 4),
                              .end = from + static_cast<int64_t>(at + kEndRecord)};
    size_t record = at;
    if (at >= kLocator + kEndRecord64 && tail.compare(at - kLocator, 4, "PK\6\7") == 0) {
      record = at - kLocator - kEndRecord64;
      directory.entries = LittleEndian(tail, record + 32, 7);
      directory.size = LittleEndian(tail, record + 40, 7);
      directory.offset = LittleEndian(tail, record + 48, 7);
    }
    if (directory.offset + directory.size == from + static_cast<int64_t>(record)) return directory;
  }
  return std::nullopt;
}

std::vector<int64_t> LocalHeaderOffsets(Bytes& bytes, const ZipDirectory& directory) {
  constexpr size_t kCentralHeader = 46;
  const std::string headers = bytes.ReadString(directory.offset, directory.size);
  std::vector<int64_t> offsets;
  for (std::string_view rest = headers; rest.size() >= kCentralHeader;) {
    const size_t extra = std::min<size_t>(rest.size(), kCentralHeader + LittleEndian(rest, 28, 2));
    const size_t extra_size = LittleEndian(rest, 30, 2);
    offsets.push_back(LocalHeaderOffset(rest, rest.substr(extra, extra_size)));
    rest.remove_prefix(
        std::min<size_t>(rest.size(), extra + extra_size + LittleEndian(rest, 32, 2)));
  }
  std::ranges::sort(offsets);
  return offsets;
}

}  // namespace bitmaze
