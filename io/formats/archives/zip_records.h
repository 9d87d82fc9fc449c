// The two records of a zip that libarchive does not show.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/read/bytes/bytes.h"

namespace bitmaze {

// The name in the first header of a zip; nothing if `head` does not begin one.
std::optional<std::string_view> FirstNameInZip(std::string_view head);

// How many files and folders the end record claims. Nothing if the zip has no end record of its
// own: a cut one may end with that of a zip stored inside it. The bytes have a size.
std::optional<int64_t> EntriesInZip(Bytes& bytes);

}  // namespace bitmaze
