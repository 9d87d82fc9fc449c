#pragma once

#include <memory>
#include <string_view>

#include "engine/errors.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {

// Any damage but a cut. A decoder may give wrong bytes for long before it notices, so none of the
// bytes before it can be trusted.
struct CorruptStream : BadInput {
  using BadInput::BadInput;
};

// A sound file may ask for a window of gigabytes, so a refusal of it is a `limit`, not damage.
struct NoMemoryToUnpack : BadInput {
  NoMemoryToUnpack() : BadInput("out of memory for the window that its compression asks for") {}
};

// Whether bytes that begin with `head` are gzip or zstd.
bool IsCompressed(std::string_view head);

// Their content. The stream ends well only after the last checksum has been found right.
std::unique_ptr<Stream> Decompress(std::string_view head, std::unique_ptr<Stream> compressed);

}  // namespace bitmaze
