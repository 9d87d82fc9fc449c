#include "io/formats/numpy/element_type.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class T>
double NumberAs(const char* element, bool swapped) {
  std::array<char, sizeof(T)> bytes;
  std::memcpy(bytes.data(), element, sizeof(T));
  if (swapped) std::reverse(bytes.begin(), bytes.end());
  return static_cast<double>(std::bit_cast<T>(bytes));
}

template <class T8, class T16, class T32, class T64>
double IntegerOfSize(ElementType type, const char* element) {
  if (type.size == 1) return NumberAs<T8>(element, false);
  if (type.size == 2) return NumberAs<T16>(element, type.swapped);
  if (type.size == 4) return NumberAs<T32>(element, type.swapped);
  return NumberAs<T64>(element, type.swapped);
}

double FromHalf(int bits) {
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  double magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
  if (exponent == 31) {
    magnitude = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  }
  return (bits >> 15) != 0 ? -magnitude : magnitude;
}

double FloatOfSize(int32_t size, bool swapped, const char* element) {
  if (size == 2) return FromHalf(static_cast<int>(NumberAs<uint16_t>(element, swapped)));
  if (size == 4) return NumberAs<float>(element, swapped);
  if (size == 8) return NumberAs<double>(element, swapped);
  return NumberAs<long double>(element, swapped);  // As in NumPy, this is the machine's own.
}

bool IsFloatSize(int32_t size) {
  return size == 2 || size == 4 || size == 8 || size == sizeof(long double);
}

// NumPy also knows its types by a letter or a name.
std::string_view KindAndSize(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
      {"? bool bool_", "b1"},
      {"b int8 byte", "i1"},
      {"B uint8 ubyte", "u1"},
      {"h int16 short", "i2"},
      {"H uint16 ushort", "u2"},
      {"i int32 intc", "i4"},
      {"I uint32 uintc", "u4"},
      {"l q n p int int_ int64 intp long longlong", "i8"},
      {"L Q N P uint uint64 uintp ulong ulonglong", "u8"},
      {"e float16 half", "f2"},
      {"f float32 single", "f4"},
      {"d float float64 double", "f8"},
      {"F complex64 csingle", "c8"},
      {"D complex complex128 cdouble", "c16"},
      {"object", "O"}};
  for (const auto& [aliases, type] : kAliases) {
    for (const absl::string_view alias : absl::StrSplit(ToAbsl(aliases), ' ')) {
      if (alias == ToAbsl(name)) return type;
    }
  }
  return name;
}

}  // namespace

ElementType ParseElementType(std::string_view descr) {
  using Kind = ElementType::Kind;
  std::string_view rest = descr;
  const bool swapped = rest.starts_with('>');
  if (rest.find_first_of("<>|=") == 0) rest.remove_prefix(1);
  if (rest.size() != 2) rest = KindAndSize(rest);
  if (rest.starts_with('O')) {
    throw BadInput(
        "the array holds pickled Python objects, which are not read; save arrays of numbers, one "
        "for each size of maze");
  }
  int32_t size = 0;
  if (!rest.empty() && absl::SimpleAtoi(ToAbsl(rest.substr(1)), &size)) {
    const bool is_word = size == 1 || size == 2 || size == 4 || size == 8;
    const char letter = rest[0];
    if (letter == 'b' && size == 1) return {Kind::kBool, size, false};
    if (letter == 'i' && is_word) return {Kind::kSigned, size, swapped};
    if (letter == 'u' && is_word) return {Kind::kUnsigned, size, swapped};
    if (letter == 'f' && IsFloatSize(size)) return {Kind::kFloat, size, swapped};
    if (letter == 'c' && size % 8 == 0 && IsFloatSize(size / 2)) {
      return {Kind::kComplex, size, swapped};
    }
  }
  throw BadInput(Cat("the array's type '", descr.substr(0, 20), "' is not a number"));
}

double ReadNumber(ElementType type, const char* element) {
  switch (type.kind) {
    case ElementType::Kind::kBool:
      return *element != 0 ? 1 : 0;
    case ElementType::Kind::kSigned:
      return IntegerOfSize<int8_t, int16_t, int32_t, int64_t>(type, element);
    case ElementType::Kind::kUnsigned:
      return IntegerOfSize<uint8_t, uint16_t, uint32_t, uint64_t>(type, element);
    case ElementType::Kind::kFloat:
      return FloatOfSize(type.size, type.swapped, element);
    case ElementType::Kind::kComplex:
      break;
  }
  const int32_t half = type.size / 2;
  return FloatOfSize(half, type.swapped, element + half) == 0
             ? FloatOfSize(half, type.swapped, element)
             : std::numeric_limits<double>::quiet_NaN();
}

uint64_t BitsOfDigit(ElementType type, int digit) {
  const int32_t size = type.kind == ElementType::Kind::kComplex ? type.size / 2 : type.size;
  uint64_t bits = digit;
  if (type.kind >= ElementType::Kind::kFloat && digit != 0) {
    const auto single = std::bit_cast<uint32_t>(static_cast<float>(digit));
    if (size == 2) bits = (single >> 13) - ((127 - 15) << 10);  // The exponent's bias differs.
    if (size == 4) bits = single;
    if (size == 8) bits = std::bit_cast<uint64_t>(static_cast<double>(digit));
  }
  return type.swapped ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
}

}  // namespace bitmaze
