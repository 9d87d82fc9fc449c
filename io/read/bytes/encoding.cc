#include "io/read/bytes/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

struct ByteOrderMark {
  std::string_view encoding;  // ICU's name for it.
  int32_t size = 0;
};

ByteOrderMark MarkOf(std::string_view head) {
  UErrorCode error = U_ZERO_ERROR;
  int32_t size = 0;
  const char* const name =
      ucnv_detectUnicodeSignature(head.data(), static_cast<int32_t>(head.size()), &size, &error);
  return {name != nullptr ? name : "UTF-8", size};
}

// The first line end tells: a spreadsheet that ends rows with CR still has LF within cells.
bool EndsLinesWithCr(std::string_view head) {
  const size_t first_end = head.substr(0, head.find('\n')).find('\r');
  const size_t after = head.find_first_not_of('\r', first_end);
  return after < head.size() && head[after] != '\n';
}

// Converts to UTF-8. A broken character becomes U+FFFD.
class Utf8Stream : public Stream {
 public:
  Utf8Stream(std::unique_ptr<Stream> stream, std::string_view encoding)
      : stream_(std::move(stream)) {
    UErrorCode error = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(std::string(encoding).c_str(), &error));
    to_.adoptInstead(ucnv_open("UTF-8", &error));
    if (U_FAILURE(error)) throw BadInput(Cat(encoding, " text cannot be read; save it as UTF-8"));
  }

  size_t Read(char* out, size_t size) override {
    char* next = out;
    while (next == out && size > 0) {
      UErrorCode error = U_ZERO_ERROR;
      if (!has_more_) {
        unread_ = input_.data();
        end_ = unread_ + stream_->Read(input_.data(), input_.size());
        if (unread_ == end_ && ucnv_toUCountPending(from_.getAlias(), &error) > 0) {
          throw BadInput("the text ends within a character");
        }
        if (unread_ == end_) break;
      }
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &next, out + size, &unread_, end_,
                     pivot_.data(), &pivot_read_, &pivot_written_, pivot_.data() + pivot_.size(),
                     /*reset=*/0, /*flush=*/0, &error);
      has_more_ = error == U_BUFFER_OVERFLOW_ERROR;
    }
    return next - out;
  }

 private:
  std::unique_ptr<Stream> stream_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<char, 16 << 10> input_;
  const char* unread_ = nullptr;
  const char* end_ = nullptr;
  std::array<UChar, 1 << 10> pivot_;
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
  bool has_more_ = false;  // The last call filled its output before it had used up the input.
};

// Turns CR and CRLF into LF.
class LineFeedStream : public Stream {
 public:
  explicit LineFeedStream(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}

  size_t Read(char* out, size_t size) override {
    while (const size_t got = stream_->Read(out, size)) {
      size_t kept = 0;
      for (const char byte : std::string_view(out, got)) {
        if (std::exchange(after_cr_, byte == '\r') && byte == '\n') continue;
        out[kept++] = byte == '\r' ? '\n' : byte;
      }
      if (kept > 0) return kept;
    }
    return 0;
  }

 private:
  std::unique_ptr<Stream> stream_;
  bool after_cr_ = false;
};

// Unlike a stream, it keeps a file readable in parallel.
class BytesAfterMark : public Bytes {
 public:
  BytesAfterMark(std::shared_ptr<Bytes> bytes, int64_t mark)
      : bytes_(std::move(bytes)), mark_(mark) {}

  size_t ReadSome(int64_t offset, char* out, size_t size) override {
    return bytes_->ReadSome(offset + mark_, out, size);
  }
  std::optional<int64_t> size() const override {
    const std::optional<int64_t> size = bytes_->size();
    return size ? std::optional(*size - mark_) : std::nullopt;
  }
  void Release(int64_t offset) override { bytes_->Release(offset + mark_); }

 private:
  std::shared_ptr<Bytes> bytes_;
  int64_t mark_;
};

}  // namespace

std::shared_ptr<Bytes> AsUtf8(std::shared_ptr<Bytes> bytes) {
  const std::string head = bytes->ReadHead(kHeadBytes);
  return AsUtf8(std::move(bytes), head);
}

std::shared_ptr<Bytes> AsUtf8(std::shared_ptr<Bytes> bytes, std::string_view head) {
  const ByteOrderMark mark = MarkOf(head);
  std::string converted;
  if (mark.encoding != "UTF-8") {
    bytes = WindowOn(
        std::make_unique<Utf8Stream>(StreamOf(std::move(bytes), mark.size), mark.encoding));
    head = converted = bytes->ReadHead(kHeadBytes);
  } else if (mark.size > 0) {
    bytes = std::make_shared<BytesAfterMark>(std::move(bytes), mark.size);
  }
  if (!EndsLinesWithCr(head)) return bytes;
  return WindowOn(std::make_unique<LineFeedStream>(StreamOf(std::move(bytes))));
}

std::string HeadAsUtf8(std::string_view head) {
  if (MarkOf(head).size == 0 && !EndsLinesWithCr(head)) return std::string(head);
  return AsUtf8(BytesInMemory(std::string(head)), head)->ReadHead(2 * head.size());
}

Character FirstWideCharacter(std::string_view text) {
  const auto* const bytes = reinterpret_cast<const uint8_t*>(text.data());
  const auto available = static_cast<int32_t>(std::min<size_t>(text.size(), U8_MAX_LENGTH));
  int32_t size = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, size, available, code);
  if (code < 0) return {Character::kBroken + bytes[0], 1};
  return {static_cast<char32_t>(code), static_cast<size_t>(size)};
}

std::string Utf8Of(char32_t code) {
  std::string bytes(U8_MAX_LENGTH, '\0');
  size_t size = 0;
  U8_APPEND_UNSAFE(reinterpret_cast<uint8_t*>(bytes.data()), size, code);
  bytes.resize(size);
  return bytes;
}

size_t CountCharacters(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(FirstCharacter(text).size);
  return count;
}

}  // namespace bitmaze
