#include "io/write/compress.h"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <utility>

#include "io/write/extensions.h"

namespace bitmaze {
namespace {

// With room for the worst case, these two can fail only for want of memory.
void AppendGzipMember(std::string_view bytes, TextBuffer& out) {
  constexpr int kLevel = 3;
  constexpr size_t kMostAtOnce = size_t{1} << 30;  // zlib counts in 32 bits.
  z_stream state = {};
  if (deflateInit2(&state, kLevel, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&state, deflateEnd);
  do {
    state.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    state.avail_in = static_cast<uInt>(std::min(bytes.size(), kMostAtOnce));
    bytes.remove_prefix(state.avail_in);
    state.avail_out = static_cast<uInt>(deflateBound(&state, state.avail_in));
    state.next_out = reinterpret_cast<Bytef*>(out.Reserve(state.avail_out));
    if (deflate(&state, Z_FINISH) != Z_STREAM_END) throw std::bad_alloc();
    out.Advance(reinterpret_cast<char*>(state.next_out));
    deflateReset(&state);
  } while (!bytes.empty());
}

void AppendZstdFrame(ZSTD_CCtx* state, std::string_view bytes, TextBuffer& out) {
  if (state == nullptr) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(state, ZSTD_c_checksumFlag, 1);
  const size_t room = ZSTD_compressBound(bytes.size());
  char* const first = out.Reserve(room);
  const size_t size = ZSTD_compress2(state, first, room, bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  out.Advance(first + size);
}

}  // namespace

Compression TakeCompression(std::string& path) {
  const std::string extension = ExtensionOf(path);
  if (extension != ".gz" && extension != ".zst") return Compression::kNone;
  path.resize(path.size() - extension.size());
  return extension == ".gz" ? Compression::kGzip : Compression::kZstd;
}

void Compressor::Compress(TextBuffer& piece) {
  if (compression_ == Compression::kNone) return;
  packed_.Clear();
  if (compression_ == Compression::kGzip) {
    AppendGzipMember(piece.view(), packed_);
  } else {
    if (!zstd_) zstd_.reset(ZSTD_createCCtx(), ZSTD_freeCCtx);
    AppendZstdFrame(zstd_.get(), piece.view(), packed_);
  }
  std::swap(piece, packed_);
}

}  // namespace bitmaze
