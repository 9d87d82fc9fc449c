#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace bitmaze {

// Owns what it lends, because oneTBB leaks the items of a pipeline that ends early. The latest
// item back is the first out, while it is still in the cache.
template <class T>
class LendingPool {
 public:
  template <class Make>
  T* Take(const Make& make) {
    {
      const std::lock_guard lock(mutex_);
      if (!idle_.empty()) {
        T* const item = idle_.back();
        idle_.pop_back();
        return item;
      }
    }
    std::unique_ptr<T> item = make();
    const std::lock_guard lock(mutex_);
    idle_.reserve(all_.size() + 1);
    return all_.emplace_back(std::move(item)).get();
  }

  void Give(T* item) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(item);
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> all_;
  std::vector<T*> idle_;
};

}  // namespace bitmaze
