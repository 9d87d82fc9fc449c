#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "engine/text_buffer.h"

struct ZSTD_CCtx_s;

namespace bitmaze {

enum class Compression : uint8_t { kNone, kGzip, kZstd };

// What the last extension of `path` asks for. It takes .gz or .zst off the path.
Compression TakeCompression(std::string& path);

// Each piece becomes a whole gzip member or zstd frame. Those join to one file, so workers compress
// side by side, and a resumed run can cut the file after any batch.
class Compressor {
 public:
  explicit Compressor(Compression compression) : compression_(compression) {}

  // Replaces the content of `piece`.
  void Compress(TextBuffer& piece);

 private:
  Compression compression_;
  std::shared_ptr<ZSTD_CCtx_s> zstd_;
  TextBuffer packed_;
};

}  // namespace bitmaze
