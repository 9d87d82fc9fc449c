#pragma once

#include <memory>
#include <string_view>

#include "io/read/bytes/bytes.h"

namespace bitmaze {

// For any damage but a cut: a decoder may write wrong bytes for long before it notices.
inline constexpr const char* kEarlierRowsInDoubt = ", so any rows that came from it may be wrong";

// Whether bytes that begin with `head` are gzip or zstd.
bool IsCompressed(std::string_view head);

// Their content. The stream ends well only after the last checksum has been found right.
std::unique_ptr<Stream> Decompress(std::string_view head, std::unique_ptr<Stream> compressed);

}  // namespace bitmaze
