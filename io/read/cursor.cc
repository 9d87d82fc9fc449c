#include "io/read/cursor.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

// Small enough to be parsed from the second-level cache.
constexpr int64_t kReadBytes = 128 << 10;

}  // namespace

void Cursor::Open(Bytes& bytes, int64_t offset, const Plan& plan) {
  bytes_ = &bytes;
  plan_ = plan;
  plan_.expected_end = std::min(plan.expected_end, bytes.size().value_or(INT64_MAX));
  next_ = end_ = buffer_.get();
  end_offset_ = offset;
  line_ends_ = 0;
  read_ns_ = 0;
  ended_ = false;
}

void Cursor::Close() {
  if (capacity_ > 8 * kReadBytes) {
    buffer_.reset();
    capacity_ = 0;
  }
  next_ = end_ = buffer_.get();
}

std::string_view Cursor::TryPeek(size_t size) {
  try {
    return Peek(size);
  } catch (const BadInput&) {
    return Buffered();
  }
}

std::string_view Cursor::PeekLine(size_t ahead) {
  for (size_t searched = ahead;;) {
    const std::string_view text = Peek(searched + 1);
    if (text.size() <= ahead) return {};
    const size_t line_end = text.find('\n', searched);
    const size_t size = std::min(line_end, text.size()) - ahead;
    if (size > static_cast<size_t>(plan_.longest_line)) {
      throw LimitReached(
          Cat("a line is longer than ", plan_.longest_line, " bytes; raise --max-record-bytes"));
    }
    if (line_end != std::string_view::npos) return text.substr(ahead, size + 1);
    if (text.size() == searched) return text.substr(ahead);
    searched = text.size();
  }
}

bool Cursor::Discard(int64_t size) {
  while (size > 0) {
    const int64_t step = std::min<int64_t>(size, std::ssize(Peek(1)));
    if (step == 0) return false;
    Skip(step);
    size -= step;
  }
  return true;
}

void Cursor::Fill(size_t size) {
  constexpr int64_t kLeastRead = 4 << 10;
  if (plan_.release) bytes_->Release(offset() - kLookBack);
  while (!ended_ && Buffered().size() < size) {
    if (end_offset_ > plan_.reach) throw Overreach();
    // One read takes a short remainder along. Past the expected end, reads start small and double.
    const int64_t distance = std::abs(plan_.expected_end - end_offset_);
    const auto room =
        static_cast<size_t>(distance < kReadBytes * 3 / 2 ? distance + kLeastRead : kReadBytes);
    MakeRoom(room);
    const int64_t started = NowNs();
    const size_t got = bytes_->ReadSome(end_offset_, end_, room);
    read_ns_ += NowNs() - started;
    end_ += got;
    end_offset_ += static_cast<int64_t>(got);
    ended_ = got == 0;
  }
}

void Cursor::MakeRoom(size_t room) {
  constexpr size_t kCacheLine = 64;
  const size_t kept = Buffered().size();
  if (kept + room + kCacheLine > capacity_) {
    const size_t capacity = capacity_ + capacity_ / 2 + room + room / 4 + kCacheLine;
    const auto passed = static_cast<size_t>(next_ - buffer_.get());
    // realloc remaps the pages of a long line, so that it never exists twice.
    char* const old = buffer_.release();
    char* const larger = static_cast<char*>(std::realloc(old, capacity + kPadding));
    buffer_.reset(larger != nullptr ? larger : old);
    if (larger == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
    next_ = larger + passed;
    end_ = next_ + kept;
  }
  // Align the buffer like the file offset, since the kernel then copies fastest.
  const uintptr_t lead =
      static_cast<uintptr_t>(offset()) - reinterpret_cast<uintptr_t>(buffer_.get());
  char* const first = buffer_.get() + lead % kCacheLine;
  if (first != next_) std::memmove(first, next_, kept);
  next_ = first;
  end_ = next_ + kept;
}

}  // namespace bitmaze
