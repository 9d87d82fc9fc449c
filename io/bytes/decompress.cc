#include "io/bytes/decompress.h"

namespace bitmaze {

bool IsCompressed(std::string_view /*head*/) { return false; }

std::unique_ptr<Stream> Decompress(std::string_view /*head*/, std::unique_ptr<Stream> compressed) {
  return compressed;
}

}  // namespace bitmaze
