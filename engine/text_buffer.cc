#include "engine/text_buffer.h"

#include <algorithm>

namespace bitmaze {

void TextBuffer::Clear() {
  constexpr size_t kKeptBytes = size_t{4} << 20;
  size_ = 0;
  if (capacity_ <= kKeptBytes) return;
  data_.reset();
  capacity_ = 0;
}

void TextBuffer::Grow(size_t bytes) {
  const size_t capacity = std::max({size_ + bytes, 2 * capacity_, size_t{4096}});
  std::unique_ptr<char[]> data(new char[capacity]);
  if (size_ > 0) std::memcpy(data.get(), data_.get(), size_);
  data_ = std::move(data);
  capacity_ = capacity;
}

}  // namespace bitmaze
