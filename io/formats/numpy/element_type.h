#pragma once

#include <cstdint>
#include <string_view>

namespace bitmaze {

// One of NumPy's numeric types.
struct ElementType {
  enum class Kind : uint8_t { kBool, kSigned, kUnsigned, kFloat, kComplex };
  Kind kind = Kind::kUnsigned;
  int32_t size = 1;      // In bytes.
  bool swapped = false;  // Its byte order is not this machine's.
  friend bool operator==(ElementType, ElementType) = default;
};

// From `dtype.str`, such as "<f4". Throws BadInput for a type that is not a number.
ElementType ParseElementType(std::string_view descr);

// The element may lie at any address. A complex number off the real line gives NaN.
double ReadNumber(ElementType type, const char* element);

// The element that holds `digit` (0 to 9), as an unsigned load of its bytes would give it. For
// types of up to 8 bytes.
uint64_t BitsOfDigit(ElementType type, int digit);

}  // namespace bitmaze
