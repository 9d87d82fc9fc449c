#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace bitmaze {

// Memory that is handed out by moving a pointer and taken back all at once.
// The kSlack bytes before and after any allocation may be read. Throws std::bad_alloc.
class Arena {
 public:
  static constexpr size_t kSlack = 64;

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // Not initialised; aligned to 8 bytes.
  template <class T>
  T* Allocate(size_t count) {
    static_assert(alignof(T) <= 8 && std::is_trivially_destructible_v<T>);
    const size_t bytes = RoundUp(count * sizeof(T));
    if (bytes > static_cast<size_t>(end_ - next_)) AddBlock(bytes);
    char* const first = next_;
    next_ += bytes;
    return reinterpret_cast<T*>(first);
  }

  template <class T>
  T* New(const T& value = T()) {
    return std::construct_at(Allocate<T>(1), value);
  }

  template <class T>
  std::span<T> Copy(std::span<const T> items) {
    if (items.empty()) return {};
    T* const first = Allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

  std::string_view Copy(std::string_view text) {
    return {Copy(std::span<const char>(text)).data(), text.size()};
  }

  // Changes an allocation's size and keeps its content; the latest one changes in place if it can.
  template <class T>
  T* Resize(T* first, size_t count, size_t new_count) {
    char* const bytes = reinterpret_cast<char*>(first);
    const size_t size = RoundUp(count * sizeof(T));
    const size_t new_size = RoundUp(new_count * sizeof(T));
    if (bytes + size == next_ && new_size <= static_cast<size_t>(end_ - bytes)) {
      next_ = bytes + new_size;
      return first;
    }
    return new_size <= size ? first : reinterpret_cast<T*>(Move(bytes, size, new_size));
  }

  // Takes everything back. Up to a few megabytes stay reserved for the next use.
  void Reset();

  size_t used_bytes() const { return reserved_ - static_cast<size_t>(end_ - next_); }

 private:
  struct Block {
    char* memory;
    size_t size;  // Without the slack.
  };

  static constexpr size_t RoundUp(size_t bytes) { return (bytes + 7) & ~size_t{7}; }
  void AddBlock(size_t bytes);
  char* Move(char* first, size_t size, size_t new_size);

  std::vector<Block> blocks_;
  char* next_ = nullptr;
  char* end_ = nullptr;
  size_t reserved_ = 0;
};

}  // namespace bitmaze
