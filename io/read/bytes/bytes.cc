#include "io/read/bytes/bytes.h"

#include <algorithm>
#include <utility>

#include "engine/errors.h"

namespace bitmaze {
namespace {

class MemoryBytes : public Bytes {
 public:
  explicit MemoryBytes(std::string content) : content_(std::move(content)) {}

  size_t ReadSome(int64_t offset, char* out, size_t size) override {
    return offset < std::ssize(content_) ? content_.copy(out, size, offset) : 0;
  }
  std::optional<int64_t> size() const override { return std::ssize(content_); }

 private:
  const std::string content_;
};

class BytesAsStream : public Stream {
 public:
  BytesAsStream(std::shared_ptr<Bytes> bytes, int64_t offset)
      : bytes_(std::move(bytes)), offset_(offset) {}

  size_t Read(char* out, size_t size) override {
    size = bytes_->ReadSome(offset_, out, size);
    offset_ += static_cast<int64_t>(size);
    bytes_->Release(offset_);
    return size;
  }

 private:
  std::shared_ptr<Bytes> bytes_;
  int64_t offset_;
};

}  // namespace

size_t Bytes::Read(int64_t offset, char* out, size_t size) {
  size_t done = 0;
  while (done < size) {
    const size_t got = ReadSome(offset + static_cast<int64_t>(done), out + done, size - done);
    if (got == 0) break;
    done += got;
  }
  return done;
}

std::string Bytes::ReadString(int64_t offset, size_t size) {
  std::string text;
  AppendTo(text, offset, size);
  return text;
}

std::string Bytes::ReadHead(size_t size) {
  std::string head;
  try {
    AppendTo(head, 0, size);
  } catch (const BadInput&) {
    if (head.empty()) throw;
  }
  return head;
}

// Memory is taken as the bytes come, whatever `size` promises.
void Bytes::AppendTo(std::string& text, int64_t offset, size_t size) {
  char piece[16 << 10];
  for (size_t got = 1; got > 0 && text.size() < size; text.append(piece, got)) {
    got = ReadSome(offset + std::ssize(text), piece, std::min(sizeof piece, size - text.size()));
  }
}

std::shared_ptr<Bytes> BytesInMemory(std::string content) {
  return std::make_shared<MemoryBytes>(std::move(content));
}

std::unique_ptr<Stream> StreamOf(std::shared_ptr<Bytes> bytes, int64_t offset) {
  return std::make_unique<BytesAsStream>(std::move(bytes), offset);
}

}  // namespace bitmaze
