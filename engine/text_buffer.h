#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace bitmaze {

// Output bytes. Unlike std::string, it can be written past its end without clearing first.
class TextBuffer {
 public:
  // Room for `bytes` more; Advance says where the writing ended.
  char* Reserve(size_t bytes) {
    if (bytes > capacity_ - size_) Grow(bytes);
    return data_.get() + size_;
  }
  void Advance(const char* end) { size_ = static_cast<size_t>(end - data_.get()); }

  void Append(char byte) {
    *Reserve(1) = byte;
    ++size_;
  }
  void Append(std::string_view text) {
    if (text.empty()) return;
    std::memcpy(Reserve(text.size()), text.data(), text.size());
    size_ += text.size();
  }
  void AppendNumber(int64_t number) {
    constexpr size_t kLongest = 20;
    char* const first = Reserve(kLongest);
    Advance(std::to_chars(first, first + kLongest, number).ptr);
  }

  // Also gives back the memory of an unusually large output.
  void Clear();

  std::string_view view() const { return {data_.get(), size_}; }
  size_t size() const { return size_; }

 private:
  void Grow(size_t bytes);

  std::unique_ptr<char[]> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace bitmaze
