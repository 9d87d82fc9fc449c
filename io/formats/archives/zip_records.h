// The records of a zip that libarchive does not show.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "io/read/bytes/bytes.h"

namespace bitmaze {

// The name in the first header of a zip; nothing if `head` does not begin one.
std::optional<std::string_view> FirstNameInZip(std::string_view head);

// What the end record says of the central directory.
struct ZipDirectory {
  int64_t entries = 0;  // Files and folders.
  int64_t offset = 0;
  int64_t size = 0;
  int64_t end = 0;  // Of the end record, where the archive's comment starts.
};

// Nothing if the zip has no end record of its own: a cut one may end with that of a zip stored
// inside it. The bytes have a size.
std::optional<ZipDirectory> FindZipDirectory(Bytes& bytes);

// Where the entries start, in ascending order, which is the order in which libarchive gives them.
std::vector<int64_t> LocalHeaderOffsets(Bytes& bytes, const ZipDirectory& directory);

}  // namespace bitmaze
