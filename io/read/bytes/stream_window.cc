// Lets several threads read a stream by offset.
#include <algorithm>
#include <cstring>
#include <deque>
#include <exception>
#include <mutex>
#include <utility>

#include "engine/errors.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {
namespace {

class StreamWindow : public Bytes {
 public:
  explicit StreamWindow(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}

  size_t ReadSome(int64_t offset, char* out, size_t size) override {
    std::unique_lock lock(mutex_);
    while (offset >= end_) {
      if (damage_) std::rethrow_exception(damage_);
      if (ended_) return 0;
      lock.unlock();
      PullPast(offset);
      lock.lock();
    }
    if (offset < first_) throw BadInput("this part of the stream has been passed");
    const std::shared_ptr<Block> block = blocks_[(offset - first_) / kBlockBytes];
    const int64_t within = offset % kBlockBytes;
    size = std::min(size, static_cast<size_t>(std::min(kBlockBytes - within, end_ - offset)));
    lock.unlock();
    std::memcpy(out, block->bytes + within, size);
    return size;
  }

  std::optional<int64_t> size() const override { return std::nullopt; }

  void Release(int64_t offset) override {
    const std::lock_guard lock(mutex_);
    released_ = std::max(released_, offset);
    DropReleased();
  }

 private:
  static constexpr int64_t kBlockBytes = 128 << 10;

  // Bytes below end_ never change, so they are copied out without the lock.
  struct Block {
    char bytes[kBlockBytes];
  };

  void DropReleased() {
    for (; first_ + kBlockBytes <= std::min(released_, end_); first_ += kBlockBytes) {
      blocks_.pop_front();
    }
  }

  // Reads the stream once, unless another thread has got past `offset` meanwhile.
  void PullPast(int64_t offset) {
    const std::lock_guard turn(pull_mutex_);
    std::unique_lock lock(mutex_);
    if (offset < end_ || ended_) return;
    if (end_ == first_ + std::ssize(blocks_) * kBlockBytes) {
      blocks_.push_back(std::shared_ptr<Block>(new Block));
    }
    const int64_t filled = end_ % kBlockBytes;
    char* const room = blocks_.back()->bytes + filled;
    lock.unlock();
    size_t got = 0;
    std::exception_ptr damage;
    try {
      got = stream_->Read(room, kBlockBytes - filled);
    } catch (...) {
      damage = std::current_exception();
    }
    if (got == 0) stream_.reset();
    lock.lock();
    end_ += static_cast<int64_t>(got);
    ended_ = got == 0;
    damage_ = damage;
    DropReleased();
  }

  std::mutex pull_mutex_;  // Guards the stream; taken before mutex_.
  std::unique_ptr<Stream> stream_;

  std::mutex mutex_;
  std::deque<std::shared_ptr<Block>> blocks_;
  int64_t first_ = 0;  // The offset of the first block.
  int64_t end_ = 0;
  int64_t released_ = 0;
  bool ended_ = false;
  std::exception_ptr damage_;
};

}  // namespace

std::shared_ptr<Bytes> WindowOn(std::unique_ptr<Stream> stream) {
  return std::make_shared<StreamWindow>(std::move(stream));
}

}  // namespace bitmaze
