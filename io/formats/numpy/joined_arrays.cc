#include "io/formats/numpy/joined_arrays.h"

#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

constexpr size_t kMadeAtOnce = 64 << 10;

class JoinedStream : public RecordStream {
 public:
  explicit JoinedStream(std::vector<std::vector<ArrayCursor>> groups)
      : groups_(std::move(groups)) {}

 private:
  bool AppendRecord(std::string& out) override {
    for (; group_ < groups_.size(); ++group_, item_ = 0) {
      std::vector<ArrayCursor>& arrays = groups_[group_];
      if (item_++ < arrays[0].array().shape[0]) {
        for (ArrayCursor& array : arrays) out += array.Take(array.item_elements());
        return true;
      }
      for (ArrayCursor& array : arrays) array.Finish();
      arrays.clear();
    }
    return false;
  }

  std::vector<std::vector<ArrayCursor>> groups_;
  size_t group_ = 0;
  int64_t item_ = 0;
};

}  // namespace

ArrayCursor::ArrayCursor(std::string name, NpyArray array)
    : name_(std::move(name)), array_(std::move(array)) {
  for (size_t axis = 1; axis < array_.shape.size(); ++axis) item_elements_ *= array_.shape[axis];
  cursor_->Open(*array_.bytes, array_.offset, {.release = true});
}

std::string_view ArrayCursor::Peek(size_t size) {
  try {
    return cursor_->Peek(size);
  } catch (const BadInput& error) {
    throw BadInput(Cat(name_, ": ", error.what()));
  }
}

std::string_view ArrayCursor::Take(int64_t elements) {
  const size_t size = elements * array_.type.size;
  const std::string_view bytes = Peek(size);
  if (bytes.size() < size) throw BadInput(Cat(name_, " is cut short"));
  cursor_->Skip(size);
  return bytes.substr(0, size);
}

void ArrayCursor::Finish() {
  if (!Peek(1).empty()) throw BadInput(Cat(name_, " holds more than the mazes need"));
}

size_t RecordStream::Read(char* out, size_t size) {
  if (taken_ == made_.size()) {
    made_.clear();
    taken_ = 0;
    while (!ended_ && made_.size() < kMadeAtOnce) {
      const size_t sound = made_.size();
      try {
        ended_ = !AppendRecord(made_);
      } catch (...) {
        made_.resize(sound);
        damage_ = std::current_exception();
        ended_ = true;
      }
    }
    if (made_.empty() && damage_) std::rethrow_exception(damage_);
  }
  size = made_.copy(out, size, taken_);
  taken_ += size;
  return size;
}

void CheckWholeRecord(int64_t bytes, const Settings& settings) {
  if (bytes > settings.limits.record_bytes) {
    throw LimitReached(Cat("a record has more than ", settings.limits.record_bytes,
                           " bytes; --max-record-bytes raises the limit"));
  }
}

std::shared_ptr<Bytes> JoinArrays(std::vector<std::vector<ArrayCursor>> groups) {
  return WindowOn(std::make_unique<JoinedStream>(std::move(groups)));
}

}  // namespace bitmaze
