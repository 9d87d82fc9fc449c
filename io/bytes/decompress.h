#pragma once

#include <memory>
#include <string_view>

#include "io/bytes/bytes.h"

namespace bitmaze {

// A checksum comes last, and does not say where the damage is.
inline constexpr const char* kWrongChecksum =
    "its checksum is wrong, so any rows that came from it may be wrong too";

// Whether bytes that begin with `head` are gzip or zstd.
bool IsCompressed(std::string_view head);

// Their content. The stream ends well only after the last checksum has been found right.
std::unique_ptr<Stream> Decompress(std::string_view head, std::unique_ptr<Stream> compressed);

}  // namespace bitmaze
