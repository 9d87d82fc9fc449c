#include "io/read/corrupt_streams.h"

#include <utility>

#include "engine/errors.h"
#include "io/read/bytes/decompress.h"

namespace bitmaze {

class CorruptStreams::WatchedBytes : public Bytes {
 public:
  WatchedBytes(CorruptStreams& owner, std::string name, std::shared_ptr<Bytes> bytes)
      : owner_(owner), name_(std::move(name)), bytes_(std::move(bytes)) {}

  size_t ReadSome(int64_t offset, char* out, size_t size) override {
    try {
      return bytes_->ReadSome(offset, out, size);
    } catch (const CorruptStream& damage) {
      const std::lock_guard lock(owner_.mutex_);
      owner_.state_.noted.emplace(name_, damage.what());
      throw BadInput(damage.what());
    }
  }
  std::optional<int64_t> size() const override { return bytes_->size(); }
  void Release(int64_t offset) override { bytes_->Release(offset); }

 private:
  CorruptStreams& owner_;
  std::string name_;
  std::shared_ptr<Bytes> bytes_;
};

std::shared_ptr<Bytes> CorruptStreams::Watch(const std::string& name,
                                             std::shared_ptr<Bytes> bytes) {
  if (!bytes || bytes->size()) return bytes;  // Only streams have checksums.
  return std::make_shared<WatchedBytes>(*this, name, std::move(bytes));
}

void CorruptStreams::RefuseIfWithdrawn(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = state_.withdrawn.find(name);
  if (found != state_.withdrawn.end()) throw BadInput(found->second);
}

void CorruptStreams::Forget(const std::string& name) {
  const std::lock_guard lock(mutex_);
  state_.noted.erase(name);
}

CorruptStreams::Causes CorruptStreams::WithdrawNoted() {
  const std::lock_guard lock(mutex_);
  state_.withdrawn.insert(state_.noted.begin(), state_.noted.end());
  return std::exchange(state_.noted, {});
}

CorruptStreams::State CorruptStreams::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

void CorruptStreams::Restore(State state) {
  const std::lock_guard lock(mutex_);
  state_ = std::move(state);
}

}  // namespace bitmaze
