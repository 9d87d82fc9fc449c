#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

namespace bitmaze {

// A reused array, aligned to a cache line. Unlike std::vector it does not initialise its items, so
// pages that a search never reaches cost nothing.
template <class T>
class Scratch {
 public:
  // Room for `count` items, of which the first `kept` keep their values.
  T* Reserve(int64_t count, int64_t kept = 0) {
    if (count > capacity_) Grow(count, kept);
    return items_.get();
  }

  T* data() const { return items_.get(); }
  int64_t capacity() const { return capacity_; }

 private:
  static constexpr std::align_val_t kAlignment{64};
  static constexpr int64_t kMostSpareItems = int64_t{1} << 20;
  struct Free {
    void operator()(T* items) const { ::operator delete(items, kAlignment); }
  };

  void Grow(int64_t count, int64_t kept) {
    if (kept == 0) {
      items_.reset();
      capacity_ = 0;
    }
    const int64_t capacity = count + (kept == 0 ? 0 : std::min(count / 2, kMostSpareItems));
    std::unique_ptr<T, Free> items(
        static_cast<T*>(::operator new(capacity * sizeof(T), kAlignment)));
    if (kept > 0) std::memcpy(items.get(), items_.get(), kept * sizeof(T));
    items_ = std::move(items);
    capacity_ = capacity;
  }

  std::unique_ptr<T, Free> items_;
  int64_t capacity_ = 0;
};

}  // namespace bitmaze
