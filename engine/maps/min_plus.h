// The inner loops of the corner index: linear algebra with min for + and + for *.
//
// They work on a front: `size` corners, of which the first `pivots` are being taken out. Its `rows`
// hold, for each pivot in turn, the costs to the corners after it. Whole vectors are used with no
// masks, so kMinPlusSlack values before and after `rows`, and after any other array, must exist.
// No value may exceed `far`, and twice that must fit.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bitmaze {

inline constexpr size_t kMinPlusSlack = 8;  // The most lanes in a vector.

template <class Weight>
struct MinPlus {
  // For the vector instructions in use.
  static MinPlus Best();

  // `matrix` has the front's costs above its diagonal; `stride` is a multiple of kMinPlusSlack.
  // Lowers each by the routes through earlier pivots.
  void (*eliminate)(Weight* matrix, size_t stride, size_t size, size_t pivots);

  // Carries `costs` from each pivot to the corners after it, unless they are `bound` or more. The
  // pivots' own results go to `settled`, and their places in `costs` are spoilt.
  void (*ascend)(const Weight* rows, size_t size, size_t pivots, Weight bound, Weight* costs,
                 Weight* settled);

  // The reverse: lowers each of `settled`, from the last, by the routes through later corners.
  // `costs` has the other corners' final costs, and `far` at the pivots and in its slack.
  void (*descend)(const Weight* rows, size_t size, size_t pivots, Weight* costs, Weight* settled);
};

template <>
MinPlus<uint32_t> MinPlus<uint32_t>::Best();
template <>
MinPlus<uint64_t> MinPlus<uint64_t>::Best();

}  // namespace bitmaze
