#include "io/read/bytes/decompress.h"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <exception>
#include <new>
#include <span>
#include <string>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

constexpr size_t kCompressedBlock = 128 << 10;
constexpr int kLargestZstdWindowLog = 31;  // As `zstd --long=31` writes; touched only as it fills.

bool IsGzip(std::string_view head) { return head.starts_with("\x1f\x8b"); }

bool IsZstd(std::string_view head) {
  // A file may open with a skippable frame, as those of pzstd do.
  return head.starts_with("\x28\xb5\x2f\xfd") ||
         (head.size() >= 8 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18");
}

// Feeds a library's decoder, and holds back damage until the bytes before it have been returned.
class Decompressor : public Stream {
 public:
  Decompressor(std::string_view kind, std::unique_ptr<Stream> compressed)
      : kind_(kind), compressed_(std::move(compressed)) {}

  size_t Read(char* out, size_t size) final {
    std::span<char> room(out, std::min<size_t>(size, 1 << 30));
    while (room.data() == out && size > 0) {
      if (!damage_.empty()) throw CorruptStream(Cat("damaged ", kind_, " data: ", damage_));
      if (input_.empty() && !input_ended_) {
        input_ = {buffer_.get(), compressed_->Read(buffer_.get(), kCompressedBlock)};
        input_ended_ = input_.empty();
      }
      if (input_ended_ && between_frames_) break;
      Step(room);
      if (input_ended_ && room.data() == out && !between_frames_ && damage_.empty()) {
        throw BadInput(Cat("damaged ", kind_, " data: it is cut short"));
      }
    }
    return room.data() - out;
  }

 protected:
  // Takes from the front of `input_`, and fills the front of `room`.
  virtual void Step(std::span<char>& room) = 0;

  std::span<char> input_;
  bool between_frames_ = false;
  std::string damage_;

 private:
  std::string_view kind_;
  std::unique_ptr<Stream> compressed_;
  std::unique_ptr<char[]> buffer_{new char[kCompressedBlock]};
  bool input_ended_ = false;
};

class GzipStream : public Decompressor {
 public:
  explicit GzipStream(std::unique_ptr<Stream> compressed)
      : Decompressor("gzip", std::move(compressed)) {
    if (inflateInit2(&state_, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~GzipStream() override { inflateEnd(&state_); }

 private:
  void Step(std::span<char>& room) override {
    if (between_frames_) {
      // Tapes and some tools pad a member with zeros.
      while (!input_.empty() && input_[0] == 0) input_ = input_.subspan(1);
      if (input_.empty()) return;
      inflateReset(&state_);
    }
    state_.next_in = reinterpret_cast<Bytef*>(input_.data());
    state_.avail_in = static_cast<uInt>(input_.size());
    state_.next_out = reinterpret_cast<Bytef*>(room.data());
    state_.avail_out = static_cast<uInt>(room.size());
    const int status = inflate(&state_, Z_NO_FLUSH);
    input_ = input_.last(state_.avail_in);
    room = room.last(state_.avail_out);
    between_frames_ = status == Z_STREAM_END;
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      damage_ = state_.msg != nullptr ? state_.msg : zError(status);
      if (damage_ == "incorrect data check") damage_ = "its checksum (CRC) is wrong";
    }
  }

  z_stream state_ = {};
};

class ZstdStream : public Decompressor {
 public:
  explicit ZstdStream(std::unique_ptr<Stream> compressed)
      : Decompressor("zstd", std::move(compressed)) {
    if (!state_) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(state_.get(), ZSTD_d_windowLogMax, kLargestZstdWindowLog);
  }

 private:
  // A call that fails does not say what it wrote. So each call gets only the input that the library
  // asks for, less the next block's header, and none while it still has output to give.
  void Step(std::span<char>& room) override {
    const size_t offered = flushing_ ? 0 : std::min(input_.size(), wanted_ > 4 ? wanted_ - 4 : 1);
    ZSTD_inBuffer in = {input_.data(), offered, 0};
    ZSTD_outBuffer out = {room.data(), room.size(), 0};
    const size_t status = ZSTD_decompressStream(state_.get(), &out, &in);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation) throw NoMemoryToUnpack();
    if (ZSTD_isError(status) != 0) {
      damage_ = ZSTD_getErrorCode(status) == ZSTD_error_checksum_wrong ? "its checksum is wrong"
                                                                       : ZSTD_getErrorName(status);
      return;
    }
    between_frames_ = status == 0;
    flushing_ = out.pos == room.size() && !between_frames_;
    wanted_ = status;
    input_ = input_.subspan(in.pos);
    room = room.subspan(out.pos);
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  size_t wanted_ = 0;
  bool flushing_ = false;
};

}  // namespace

bool IsCompressed(std::string_view head) { return IsGzip(head) || IsZstd(head); }

std::unique_ptr<Stream> Decompress(std::string_view head, std::unique_ptr<Stream> compressed) {
  if (IsGzip(head)) return std::make_unique<GzipStream>(std::move(compressed));
  return std::make_unique<ZstdStream>(std::move(compressed));
}

}  // namespace bitmaze
