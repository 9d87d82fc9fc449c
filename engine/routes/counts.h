#pragma once

#include <gmp.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace bitmaze {

// A list of natural numbers of any size. All have the same width, which is one machine word until a
// sum overflows.
class Counts {
 public:
  // Makes it `size` zeros.
  void Reset(size_t size, size_t width = 1) {
    width_ = width;
    limbs_.assign(size * width, 0);
  }
  void AppendZero() {
    for (size_t i = 0; i < width_; ++i) limbs_.push_back(0);
  }
  // The number must be zero.
  void SetOne(size_t index) { limbs_[index * width_] = 1; }

  // Adds a number of `from`, which may be this list.
  void Add(size_t index, const Counts& from, size_t from_index) {
    mp_limb_t sum = 0;
    if (width_ == 1 && from.width_ == 1 &&
        !__builtin_add_overflow(limbs_[index], from.limbs_[from_index], &sum)) {
      limbs_[index] = sum;
    } else {
      AddWide(index, from, from_index);
    }
  }

  // Least significant limb first.
  std::span<const mp_limb_t> operator[](size_t index) const {
    return {&limbs_[index * width_], width_};
  }
  size_t width() const { return width_; }

 private:
  void AddWide(size_t index, const Counts& from, size_t from_index);
  void Widen(size_t width);

  std::vector<mp_limb_t> limbs_;
  size_t width_ = 1;
};

// Replaces `digits` with the number in decimal.
void ToDecimal(std::span<const mp_limb_t> number, std::string& digits);

std::vector<mp_limb_t> Product(std::span<const mp_limb_t> a, std::span<const mp_limb_t> b);

}  // namespace bitmaze
