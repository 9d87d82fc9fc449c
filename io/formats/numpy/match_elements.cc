#include "io/formats/numpy/match_elements.h"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/formats/numpy/match_elements.cc"
#include "hwy/foreach_target.h"  // Must come before highway.h.
// Compiled once for each target.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze {
namespace HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class D>
HWY_INLINE uint64_t MaskAsWord(D d, hn::Mask<D> mask) {
  uint64_t word = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<uint8_t*>(&word));
  return word;
}

template <class T>
HWY_INLINE void MatchAs(const char* first, int64_t stride, int64_t count,
                        const ElementPatterns& patterns, uint64_t* open, uint64_t* other) {
  const hn::CappedTag<T, 64> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  const auto open_value = static_cast<T>(patterns.open);
  const auto wall_value = static_cast<T>(patterns.wall);
  const auto open_lanes = hn::Set(d, open_value);
  const auto wall_lanes = hn::Set(d, wall_value);
  const bool vectors = stride == sizeof(T) && reinterpret_cast<uintptr_t>(first) % alignof(T) == 0;
  for (int64_t done = 0; done < count; done += 64) {
    const char* const elements = first + done * stride;
    const int64_t size = std::min<int64_t>(64, count - done);
    uint64_t opens = 0;
    uint64_t walls = 0;
    int64_t i = 0;
    for (; vectors && i + lanes <= size; i += lanes) {
      const auto values = hn::LoadU(d, reinterpret_cast<const T*>(elements) + i);
      opens |= MaskAsWord(d, hn::Eq(values, open_lanes)) << i;
      walls |= MaskAsWord(d, hn::Eq(values, wall_lanes)) << i;
    }
    for (; i < size; ++i) {
      T value;
      std::memcpy(&value, elements + i * stride, sizeof(T));
      opens |= uint64_t{value == open_value} << i;
      walls |= uint64_t{value == wall_value} << i;
    }
    *open++ = opens;
    *other++ = ~(opens | walls) & (~uint64_t{0} >> (64 - size));
  }
}

void MatchOnTarget(const char* first, int64_t stride, int64_t count,
                   const ElementPatterns& patterns, uint64_t* open, uint64_t* other) {
  if (patterns.size == 1) return MatchAs<uint8_t>(first, stride, count, patterns, open, other);
  if (patterns.size == 2) return MatchAs<uint16_t>(first, stride, count, patterns, open, other);
  if (patterns.size == 4) return MatchAs<uint32_t>(first, stride, count, patterns, open, other);
  MatchAs<uint64_t>(first, stride, count, patterns, open, other);
}

}  // namespace HWY_NAMESPACE
}  // namespace bitmaze
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(MatchOnTarget);

void MatchElements(const char* first, int64_t stride, int64_t count,
                   const ElementPatterns& patterns, uint64_t* open, uint64_t* other) {
  HWY_DYNAMIC_DISPATCH(MatchOnTarget)(first, stride, count, patterns, open, other);
}

}  // namespace bitmaze
#endif
