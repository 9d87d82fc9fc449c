#include "engine/maps/min_plus.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/maps/min_plus.cc"
#include "hwy/foreach_target.h"  // Before highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)
namespace hn = hwy::HWY_NAMESPACE;

template <class Weight>
using MinPlusTag = hn::CappedTag<Weight, kMinPlusSlack>;

// What lands on or below the diagonal is never used.
template <class Weight>
void EliminatePivots(Weight* matrix, size_t stride, size_t size, size_t pivots) {
  const MinPlusTag<Weight> d;
  const size_t lanes = hn::Lanes(d);
  for (size_t i = 1; i + 1 < size; ++i) {
    Weight* const row = matrix + i * stride;
    const Weight* const end = matrix + std::min(i, pivots) * stride;
    size_t j = (i + 1) & ~(lanes - 1);
    for (; j + 3 * lanes < size; j += 4 * lanes) {
      auto least0 = hn::LoadU(d, row + j);
      auto least1 = hn::LoadU(d, row + j + lanes);
      auto least2 = hn::LoadU(d, row + j + 2 * lanes);
      auto least3 = hn::LoadU(d, row + j + 3 * lanes);
      for (const Weight* pivot = matrix; pivot != end; pivot += stride) {
        const auto there = hn::Set(d, pivot[i]);
        least0 = hn::Min(least0, hn::Add(there, hn::LoadU(d, pivot + j)));
        least1 = hn::Min(least1, hn::Add(there, hn::LoadU(d, pivot + j + lanes)));
        least2 = hn::Min(least2, hn::Add(there, hn::LoadU(d, pivot + j + 2 * lanes)));
        least3 = hn::Min(least3, hn::Add(there, hn::LoadU(d, pivot + j + 3 * lanes)));
      }
      hn::StoreU(least0, d, row + j);
      hn::StoreU(least1, d, row + j + lanes);
      hn::StoreU(least2, d, row + j + 2 * lanes);
      hn::StoreU(least3, d, row + j + 3 * lanes);
    }
    for (; j < size; j += lanes) {
      auto least = hn::LoadU(d, row + j);
      for (const Weight* pivot = matrix; pivot != end; pivot += stride) {
        least = hn::Min(least, hn::Add(hn::Set(d, pivot[i]), hn::LoadU(d, pivot + j)));
      }
      hn::StoreU(least, d, row + j);
    }
  }
}

// Vectors keep to the same places in `costs`, so that each load is served by one earlier store.
template <class Weight>
void AscendFront(const Weight* rows, size_t size, size_t pivots, Weight bound, Weight* costs,
                 Weight* settled) {
  const MinPlusTag<Weight> d;
  const size_t lanes = hn::Lanes(d);
  for (size_t i = 0; i < pivots; rows += size - ++i) {
    const Weight cost = settled[i] = costs[i];
    if (cost >= bound) continue;
    const auto here = hn::Set(d, cost);
    size_t j = (i + 1) & ~(lanes - 1);
    for (const Weight* row = rows - (i + 1 - j); j < size; j += lanes, row += lanes) {
      hn::StoreU(hn::Min(hn::LoadU(d, costs + j), hn::Add(here, hn::LoadU(d, row))), d, costs + j);
    }
  }
}

template <class Weight>
void DescendFront(const Weight* rows, size_t size, size_t pivots, Weight* costs, Weight* settled) {
  const MinPlusTag<Weight> d;
  const size_t lanes = hn::Lanes(d);
  rows += pivots * size - pivots * (pivots + 1) / 2;
  for (size_t i = pivots; i-- > 0;) {
    rows -= size - i - 1;
    auto least = hn::Set(d, settled[i]);
    for (size_t j = i + 1; j < size; j += lanes) {
      least = hn::Min(least, hn::Add(hn::LoadU(d, costs + j), hn::LoadU(d, rows + (j - i - 1))));
    }
    costs[i] = settled[i] = hn::GetLane(hn::MinOfLanes(d, least));
  }
}

void ListMinPlus(MinPlus<uint32_t>& narrow, MinPlus<uint64_t>& wide) {
  narrow = {EliminatePivots<uint32_t>, AscendFront<uint32_t>, DescendFront<uint32_t>};
  wide = {EliminatePivots<uint64_t>, AscendFront<uint64_t>, DescendFront<uint64_t>};
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(ListMinPlus);

template <>
MinPlus<uint32_t> MinPlus<uint32_t>::Best() {
  MinPlus<uint32_t> narrow;
  MinPlus<uint64_t> wide;
  HWY_DYNAMIC_DISPATCH(ListMinPlus)(narrow, wide);
  return narrow;
}

template <>
MinPlus<uint64_t> MinPlus<uint64_t>::Best() {
  MinPlus<uint32_t> narrow;
  MinPlus<uint64_t> wide;
  HWY_DYNAMIC_DISPATCH(ListMinPlus)(narrow, wide);
  return wide;
}

}  // namespace bitmaze
#endif
