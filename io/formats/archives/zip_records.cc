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

}  // namespace

std::optional<std::string_view> FirstNameInZip(std::string_view head) {
  constexpr size_t kLocalHeader = 30;
  if (!head.starts_with("PK\3\4")) return std::nullopt;
  if (head.size() < kLocalHeader) return "";
  return head.substr(kLocalHeader, LittleEndian(head, 26, 2));
}

std::optional<int64_t> EntriesInZip(Bytes& bytes) {
  constexpr int64_t kTailBytes = 16 << 10;  // Where libarchive looks for the end record.
  constexpr size_t kEndRecord = 22;
  constexpr size_t kLocator = 20;
  constexpr size_t kEndRecord64 = 56;
  const int64_t size = bytes.size().value_or(0);
  const int64_t from = std::max<int64_t>(0, size - kTailBytes);
  const std::string tail = bytes.ReadString(from, size - from);
  if (tail.size() < kEndRecord) return std::nullopt;
  const size_t end = tail.rfind("PK\5\6", tail.size() - kEndRecord);
  if (end == std::string::npos) return std::nullopt;

  if (end >= kLocator + kEndRecord64 && tail.compare(end - kLocator, 4, "PK\6\7") == 0) {
    const size_t end64 = end - kLocator - kEndRecord64;
    const bool own =
        LittleEndian(tail, end - kLocator + 8, 7) == from + static_cast<int64_t>(end64);
    return own ? std::optional(LittleEndian(tail, end64 + 32, 7)) : std::nullopt;
  }
  const int64_t directory_end = LittleEndian(tail, end + 12, 4) + LittleEndian(tail, end + 16, 4);
  if (directory_end != from + static_cast<int64_t>(end)) return std::nullopt;
  return LittleEndian(tail, end + 10, 2);
}

}  // namespace bitmaze
