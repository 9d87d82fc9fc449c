#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <string_view>

#include "io/write/output_file.h"

namespace bitmaze {

// The bytes that a file would hold. They grow by realloc, which moves a large block's pages where a
// vector would copy them.
class MemoryOutput : public Output {
 public:
  void Write(std::string_view more) override {
    if (size_ + more.size() > capacity_) Grow(std::max(size_ + more.size(), 2 * capacity_));
    size_ += more.copy(bytes_.get() + size_, more.size());
  }
  void Overwrite(int64_t offset, std::string_view other) override {
    other.copy(bytes_.get() + offset, other.size());
  }
  int64_t size() const override { return static_cast<int64_t>(size_); }

  // The caller frees them with std::free.
  char* Release() && { return bytes_.release(); }

 private:
  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };

  void Grow(size_t capacity) {
    char* const old = bytes_.release();
    char* const grown = static_cast<char*>(std::realloc(old, capacity));
    bytes_.reset(grown == nullptr ? old : grown);
    if (grown == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
  }

  std::unique_ptr<char, Free> bytes_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace bitmaze
