#include "engine/routes/counts.h"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace bitmaze {

void Counts::Widen(size_t width) {
  const size_t size = limbs_.size() / width_;
  std::vector<mp_limb_t> wider(size * width);
  for (size_t i = 0; i < size; ++i) std::copy_n(&limbs_[i * width_], width_, &wider[i * width]);
  limbs_.swap(wider);
  width_ = width;
}

void Counts::AddWide(size_t index, const Counts& from, size_t from_index) {
  if (width_ < from.width_) Widen(from.width_);
  mp_limb_t* const sum = &limbs_[index * width_];
  if (mpn_add(sum, sum, static_cast<mp_size_t>(width_), from[from_index].data(),
              static_cast<mp_size_t>(from.width_)) == 0) {
    return;
  }
  Widen(width_ + 1);
  limbs_[(index + 1) * width_ - 1] = 1;
}

void ToDecimal(std::span<const mp_limb_t> number, std::string& digits) {
  constexpr size_t kDigitsPerLimb = 20;
  digits.resize(kDigitsPerLimb * number.size() + 2);
  if (number.size() == 1) {
    const char* const end = std::to_chars(digits.data(), &digits.back(), number[0]).ptr;
    digits.resize(end - digits.data());
    return;
  }
  mpz_t view;
  mpz_get_str(digits.data(), 10,
              mpz_roinit_n(view, number.data(), static_cast<mp_size_t>(number.size())));
  digits.resize(std::strlen(digits.c_str()));
}

std::vector<mp_limb_t> Product(std::span<const mp_limb_t> a, std::span<const mp_limb_t> b) {
  if (a.size() < b.size()) std::swap(a, b);
  std::vector<mp_limb_t> product(a.size() + b.size());
  mpn_mul(product.data(), a.data(), static_cast<mp_size_t>(a.size()), b.data(),
          static_cast<mp_size_t>(b.size()));
  return product;
}

}  // namespace bitmaze
