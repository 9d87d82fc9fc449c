// In Fortran order the first axis varies fastest, so each maze of a stack is spread over the whole
// file. It is turned a block at a time. A block is a stretch of the C order: one index on the
// leading axes, a range of one axis, and all of the trailing axes. In the file it is one short run
// for each element of the trailing axes.
#include "io/formats/numpy/npy_array.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/numpy/array_view.h"
#include "io/formats/numpy/npy_header.h"

namespace bitmaze {
namespace {

constexpr int64_t kSmallBlockBytes = 4 << 20;
constexpr int64_t kLargestBlockBytes = 32 << 20;
constexpr int64_t kGoodRunBytes = 2048;  // Reading this much more costs about as much as a read.
constexpr int64_t kReadAheadBytes = 256 << 10;

template <size_t kSize>
void GatherAs(const char* from, int64_t stride, int64_t count, char* to) {
  for (int64_t i = 0; i < count; ++i) std::memcpy(to + i * kSize, from + i * stride, kSize);
}

void Gather(const char* from, int64_t stride, int64_t count, int64_t size, char* to) {
  if (stride == size) {
    std::memcpy(to, from, count * size);
  } else if (size == 1) {
    GatherAs<1>(from, stride, count, to);
  } else if (size == 4) {
    GatherAs<4>(from, stride, count, to);
  } else if (size == 8) {
    GatherAs<8>(from, stride, count, to);
  } else {
    for (int64_t i = 0; i < count; ++i) std::memcpy(to + i * size, from + i * stride, size);
  }
}

class COrderStream : public Stream {
 public:
  // No side of `shape` is 0 or 1.
  COrderStream(std::shared_ptr<Bytes> file, const NpyHeader& header, std::vector<int64_t> shape)
      : file_(std::move(file)), data_offset_(header.data_offset), shape_(std::move(shape)) {
    block_.type = header.type;
    const int64_t size = header.type.size;
    while (Trailing() > kLargestBlockBytes / size) ++axis_;
    const int64_t slice = Trailing() * size;
    const int64_t budget =
        std::clamp(Trailing() * kGoodRunBytes, kSmallBlockBytes, kLargestBlockBytes);
    most_slices_ = std::clamp<int64_t>(budget / slice, 1, shape_[axis_]);
  }

  size_t Read(char* out, size_t size) override {
    if (taken_ == turned_.size()) Turn();
    size = std::min(size, turned_.size() - taken_);
    std::copy_n(turned_.begin() + static_cast<int64_t>(taken_), size, out);
    taken_ += size;
    return size;
  }

 private:
  int64_t Trailing() const { return ElementCount(std::span(shape_).subspan(axis_ + 1)); }

  // Puts the next elements of the block into `turned_`; none at the end of the array.
  void Turn() {
    turned_.clear();
    taken_ = 0;
    if (position_ == block_elements_ && !LoadBlock()) return;
    const int64_t size = block_.type.size;
    const int64_t count = std::min(block_elements_ - position_, kReadAheadBytes / size);
    turned_.resize(count * size);
    const int64_t width = block_.shape.back();
    for (int64_t done = 0; done < count;) {
      const int64_t part = std::min(count - done, width - position_ % width);
      Gather(block_.Element(position_), block_.strides.back(), part, size, &turned_[done * size]);
      done += part;
      position_ += part;
    }
  }

  bool LoadBlock() {
    const int64_t size = block_.type.size;
    const int64_t leading = ElementCount(std::span(shape_).first(axis_));
    const int64_t side = shape_[axis_];
    if (next_slice_ == leading * side) return false;
    const int64_t slices = std::min(most_slices_, side - next_slice_ % side);
    int64_t first = 0;  // The block's first element, in Fortran order.
    int64_t rest = next_slice_;
    for (size_t axis = axis_ + 1; axis-- > 0;) {
      first = first * shape_[axis] + rest % shape_[axis];
      rest /= shape_[axis];
    }
    next_slice_ += slices;

    // Runs that are a power of two apart would fight over a few sets of the cache.
    const int64_t run_bytes = slices * size;
    const int64_t pitch = run_bytes >= 256 && run_bytes % 128 == 0 ? run_bytes + 64 : run_bytes;
    const int64_t runs = Trailing();
    memory_.resize(runs * pitch);
    const int64_t stride = leading * size;
    const int64_t run_stride = side * stride;
    const bool dense = run_stride - slices * stride < kGoodRunBytes;
    const int64_t at_once = std::max<int64_t>(1, kReadAheadBytes / stride);
    for (int64_t run = 0; run < runs; ++run) {
      for (int64_t done = 0; done < slices; done += at_once) {
        const int64_t count = std::min(at_once, slices - done);
        const char* const from = Fetch(first * size + run * run_stride + done * stride,
                                       (count - 1) * stride + size, dense);
        Gather(from, stride, count, size, &memory_[run * pitch + done * size]);
      }
    }

    block_.data = memory_.data();
    block_.shape = {slices};
    block_.strides = {size};
    int64_t step = pitch;
    for (size_t axis = axis_ + 1; axis < shape_.size(); ++axis) {
      block_.shape.push_back(shape_[axis]);
      block_.strides.push_back(step);
      step *= shape_[axis];
    }
    block_elements_ = slices * runs;
    position_ = 0;
    return true;
  }

  const char* Fetch(int64_t offset, int64_t size, bool read_ahead) {
    if (offset < fetched_offset_ || offset + size > fetched_offset_ + fetched_size_) {
      fetched_offset_ = offset;
      fetched_size_ = static_cast<int64_t>(
          file_->Read(data_offset_ + offset, fetched_.data(), read_ahead ? fetched_.size() : size));
      if (fetched_size_ < size) throw BadInput("the array is cut short");
    }
    return &fetched_[offset - fetched_offset_];
  }

  std::shared_ptr<Bytes> file_;
  int64_t data_offset_;
  std::vector<int64_t> shape_;
  size_t axis_ = 0;  // A slice is one index on this axis and on those before it.
  int64_t most_slices_ = 0;
  int64_t next_slice_ = 0;

  std::vector<char> fetched_ = std::vector<char>(kReadAheadBytes);
  int64_t fetched_offset_ = 0;
  int64_t fetched_size_ = 0;

  std::vector<char> memory_;
  ArrayView block_;
  int64_t block_elements_ = 0;
  int64_t position_ = 0;

  std::vector<char> turned_;
  size_t taken_ = 0;
};

}  // namespace

NpyArray OpenNpy(std::shared_ptr<Bytes> file) {
  const NpyHeader header = ReadNpyHeader(*file);
  std::vector<int64_t> long_sides = header.shape;
  std::erase(long_sides, 1);
  const int64_t expected = ElementCount(header.shape) * header.type.size;
  if (!header.fortran_order || long_sides.size() < 2 || expected == 0) {
    return {header.type, header.shape, std::move(file), header.data_offset};
  }
  file = Seekable(std::move(file));
  const int64_t found = file->size().value_or(0) - header.data_offset;
  if (found != expected) {
    throw BadInput(Cat("the Fortran-order array of shape ", ShapeText(header.shape), " needs ",
                       expected, " bytes, but the file has ", found));
  }
  return {header.type, header.shape,
          WindowOn(std::make_unique<COrderStream>(std::move(file), header, std::move(long_sides)))};
}

}  // namespace bitmaze
