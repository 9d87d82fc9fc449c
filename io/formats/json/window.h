#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/read/cursor.h"

namespace bitmaze {

// The bytes from a cursor on, by index, read as they are asked for. What a reader sees through it
// never depends on how much happened to be buffered. It lasts until the cursor moves.
class Window {
 public:
  static constexpr int kEnd = -1;

  explicit Window(std::string_view text) : text_(text) {}
  // It ends a little after `record_bytes`, which leaves room to see what follows a record.
  Window(Cursor& cursor, int64_t record_bytes)
      : cursor_(&cursor),
        most_(static_cast<size_t>(record_bytes) + kLookAhead),
        text_(cursor.Buffered().substr(0, most_)) {}

  int operator[](size_t at) {
    return at < text_.size() || Reach(at) ? static_cast<uint8_t>(text_[at]) : kEnd;
  }

  // Views last until a byte beyond them is asked for.
  std::string_view text() const { return text_; }
  std::string_view Slice(size_t first, size_t end) const {
    return text_.substr(first, end - first);
  }
  int64_t LineEndsBefore(size_t end) const {
    return std::count(text_.begin(), text_.begin() + end, '\n');
  }
  // Whether kEnd has stood for the limit, and not for the end of the input.
  bool overflowed() const { return overflowed_; }

 private:
  static constexpr size_t kLookAhead = 4096;

  bool Reach(size_t at) {
    if (cursor_ == nullptr) return false;
    if (at >= most_) {
      overflowed_ = true;
      return false;
    }
    if (cursor_->TryPeek(std::min(most_, at + at / 2 + 1)).size() <= at) cursor_->Peek(at + 1);
    text_ = cursor_->Buffered().substr(0, most_);
    return at < text_.size();
  }

  Cursor* cursor_ = nullptr;
  size_t most_ = 0;
  std::string_view text_;
  bool overflowed_ = false;
};

}  // namespace bitmaze
