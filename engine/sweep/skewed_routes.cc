#include "engine/sweep/skewed_routes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/sweep/skewed_routes.cc"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

constexpr int kLimbBits = 40;

class RowCounter {
 public:
  RowCounter(const SkewedPlanes& planes, SkewedCounter& store)
      : planes_(planes), store_(store), part_size_((64 * planes.words + 6) * WordLanes()) {
    store.columns.assign(planes.words, 0);
    store.sum.clear();
    Widen();
  }

  // The source has no move, so it is the last node to wait, and its number the last value.
  void Run(Cell first) {
    const auto cols = static_cast<uint64_t>(64 * planes_.words);
    const Words danger = EachWord(UINT64_MAX << (62 - std::bit_width(cols)));
    store_.next_waiting.assign(1, {first, 0, WordLanes()});
    store_.next_values.assign(WordLanes(), 0);
    store_.next_values[0] = 1;
    while (!store_.next_waiting.empty()) {
      store_.waiting.swap(store_.next_waiting);
      store_.values.swap(store_.next_values);
      store_.next_waiting.clear();
      store_.next_values.clear();
      auto waiting = store_.waiting.begin();
      for (int64_t row = 0; waiting != store_.waiting.end() || low_ <= high_; --row) {
        if (low_ > high_) row = waiting->node.row;
        for (; waiting != store_.waiting.end() && waiting->node.row == row; ++waiting)
          Enter(*waiting);
        if (HasBits(hn::And(SumRow(row), danger))) CarryColumns();
      }
    }
  }

 private:
  uint64_t* NumberAt(int64_t col) const { return store_.numbers.data() + col * WordLanes(); }

  void Widen() {
    ++parts_;
    store_.sum.resize(parts_ * WordLanes());
    if (std::ssize(store_.numbers) < parts_ * part_size_)
      store_.numbers.resize(parts_ * part_size_);
  }

  HWY_INLINE void Enter(const SkewedCounter::Waiting& waiting) {
    SetBit(store_.columns.data(), waiting.node.col);
    low_ = std::min(low_, waiting.node.col >> 6);
    high_ = std::max(high_, waiting.node.col >> 6);
    uint64_t* part = NumberAt(waiting.node.col);
    for (int64_t i = 0; i < waiting.limbs; i += WordLanes(), part += part_size_) {
      StoreWords(hn::Add(LoadWords(part), LoadWords(&store_.values[waiting.first_limb + i])), part);
    }
  }

  // Returns the union of the bits of all sums.
  HWY_INLINE Words SumRow(int64_t row) {
    Words seen = NoWords();
    const size_t waiting_before = store_.next_waiting.size();
    const int64_t low = std::exchange(low_, INT64_MAX);
    uint64_t spill = 0;
    for (int64_t word = std::exchange(high_, -1); word >= low || spill != 0; --word) {
      uint64_t nodes = store_.columns[word] | spill << 63;
      if (nodes == 0) continue;
      const SkewedPlanes::Nearer nearer = planes_.NearerAt(planes_.Index(row, word));
      uint64_t through = nearer.left;
      HWY_UNROLL(6)
      for (int shift = 1; shift < 64; shift *= 2) {
        nodes |= (nodes & through) >> shift;
        through &= through << shift;
      }
      spill = nodes & nearer.left & 1;
      store_.columns[word] = nodes & nearer.up;
      if (store_.columns[word] != 0) {
        low_ = word;
        high_ = std::max(high_, word);
      }
      uint64_t stops = nodes & (nearer.down | nearer.right | ~(nearer.up | nearer.left));
      for (; stops != 0; stops &= nodes) {
        const int bit = 63 - std::countl_zero(stops);
        const uint64_t before = ~uint64_t{1} << bit;
        if ((nodes & before) != 0) seen = hn::Or(seen, Sum(word, nodes & before, nearer));
        Wait({row, 64 * word + bit}, nearer);
        nodes &= ~before;
        stops ^= uint64_t{1} << bit;
      }
      seen = hn::Or(seen, Sum(word, nodes, nearer));
    }
    if (store_.next_waiting.size() > waiting_before + 1) {
      std::partition(store_.next_waiting.begin() + static_cast<ptrdiff_t>(waiting_before),
                     store_.next_waiting.end(),
                     [&](const SkewedCounter::Waiting& waiting) { return waiting.node.row > row; });
    }
    return seen;
  }

  // Runs the sum from the last of the nodes to the first. The columns between them hold zero.
  HWY_INLINE Words Sum(int64_t word, uint64_t nodes, const SkewedPlanes::Nearer& nearer) const {
    Words seen = NoWords();
    int64_t part = 0;
    for (; part + 3 <= parts_; part += 3) SumParts<3>(part, word, nodes, nearer, seen);
    if (parts_ - part == 2) SumParts<2>(part, word, nodes, nearer, seen);
    if (parts_ - part == 1) SumParts<1>(part, word, nodes, nearer, seen);
    return seen;
  }

  // Several parts share the work of turning a node's moves into masks.
  template <int kParts>
  HWY_INLINE void SumParts(int64_t part, int64_t word, uint64_t nodes,
                           const SkewedPlanes::Nearer& nearer, Words& seen) const {
    const hn::RebindToSigned<WordTag> with_sign;
    const auto top_bit = [&](Words bits) HWY_ATTR {
      return hn::BitCast(WordTag(), hn::BroadcastSignBit(hn::BitCast(with_sign, bits)));
    };
    const int skipped = std::countl_zero(nodes);
    const int64_t count = 64 - skipped - std::countr_zero(nodes);
    const int64_t size = part_size_;
    uint64_t* at = NumberAt(64 * word + 63 - skipped) + part * size;
    uint64_t* const sums = store_.sum.data() + part * WordLanes();
    Words first = LoadWords(sums), second = first, third = first;
    if constexpr (kParts > 1) second = LoadWords(sums + WordLanes());
    if constexpr (kParts > 2) third = LoadWords(sums + 2 * WordLanes());
    Words up = EachWord(nearer.up << skipped), left = EachWord(nearer.left << skipped);
    for (uint64_t* const end = at - count * WordLanes(); at != end; at -= WordLanes()) {
      const Words goes_up = top_bit(up), goes_left = top_bit(left);
      const auto add = [&](Words& sum, uint64_t* number) HWY_ATTR {
        sum = hn::Add(sum, LoadWords(number));
        seen = hn::Or(seen, sum);
        StoreWords(hn::And(goes_up, sum), number);
        sum = hn::And(goes_left, sum);
      };
      add(first, at);
      if constexpr (kParts > 1) add(second, at + size);
      if constexpr (kParts > 2) add(third, at + 2 * size);
      up = hn::Add(up, up);
      left = hn::Add(left, left);
    }
    StoreWords(first, sums);
    if constexpr (kParts > 1) StoreWords(second, sums + WordLanes());
    if constexpr (kParts > 2) StoreWords(third, sums + 2 * WordLanes());
  }

  // Keeps the number that the running sum is about to give this node, for its moves down and right.
  void Wait(Cell node, const SkewedPlanes::Nearer& nearer) {
    std::vector<uint64_t>& values = store_.next_values;
    const int64_t first = std::ssize(values);
    const uint64_t* part = NumberAt(node.col);
    uint64_t carry = 0;
    for (int64_t i = 0; i < parts_ * WordLanes(); i += WordLanes(), part += part_size_) {
      for (int64_t lane = 0; lane < WordLanes(); ++lane) {
        carry += store_.sum[i + lane] + part[lane];
        values.push_back(carry & LowBits(kLimbBits));
        carry >>= kLimbBits;
      }
    }
    if (carry != 0) {
      values.push_back(carry);
      Widen();
      values.resize(first + parts_ * WordLanes());
    }
    const int64_t limbs = std::ssize(values) - first;
    if ((nearer.down >> (node.col & 63) & 1) != 0) {
      store_.next_waiting.push_back({{node.row + 1, node.col}, first, limbs});
    }
    if ((nearer.right >> (node.col & 63) & 1) != 0) {
      store_.next_waiting.push_back({{node.row, node.col + 1}, first, limbs});
    }
  }

  void CarryColumns() {
    for (int64_t word = low_; word <= high_; ++word) {
      for (uint64_t bits = store_.columns[word]; bits != 0; bits &= bits - 1) {
        const int64_t col = 64 * word + std::countr_zero(bits);
        uint64_t* part = NumberAt(col);
        uint64_t carry = 0;
        for (int64_t left = parts_; left > 0; --left, part += part_size_) {
          for (int64_t lane = 0; lane < WordLanes(); ++lane) {
            const uint64_t limb = part[lane];
            part[lane] = (limb & LowBits(kLimbBits)) + std::exchange(carry, limb >> kLimbBits);
          }
        }
        if (HWY_LIKELY(carry == 0)) continue;
        Widen();
        NumberAt(col)[(parts_ - 1) * part_size_] = carry;
      }
    }
  }

  const SkewedPlanes planes_;
  SkewedCounter& store_;
  const int64_t part_size_;  // No multiple of a page, so that the parts do not alias in the cache.
  int64_t parts_ = 0;
  int64_t low_ = INT64_MAX;  // The words of `columns` that have any bit.
  int64_t high_ = -1;
};

}  // namespace

void CountByRows(const SkewedPlanes& planes, Cell first, SkewedCounter& store) {
  RowCounter(planes, store).Run(first);
}

// Moves are chosen for a word of nodes at once, and one bit scan takes a whole run to the left.
void WalkByRuns(const SkewedPlanes planes, Cell first, int64_t moves, int shift, const Order& order,
                Step* out) {
  const Step up = planes.flipped ? Step::kDown : Step::kUp;
  const Step down = planes.flipped ? Step::kUp : Step::kDown;
  const Step left = planes.mirrored ? Step::kRight : Step::kLeft;
  const Step right = planes.mirrored ? Step::kLeft : Step::kRight;
  const auto if_before = [&](Step one, Step other) {
    return -uint64_t{Prefers(order, one, other)};
  };
  const uint64_t up_over_left = if_before(up, left), down_over_left = if_before(down, left),
                 right_over_left = if_before(right, left), down_over_up = if_before(down, up),
                 right_over_up = if_before(right, up), right_over_down = if_before(right, down);
  int64_t i = planes.Index(first.row, first.col >> 6);
  int bit = static_cast<int>(first.col & 63);
  for (Step* const end = out + (moves << shift); out < end;) {
    const SkewedPlanes::Nearer nearer = planes.NearerAt(i);
    const uint64_t lefts =
        nearer.left & ~((nearer.up & up_over_left) | (nearer.down & down_over_left) |
                        (nearer.right & right_over_left));
    const int run = std::countl_zero((~lefts | 1) << (63 - bit));
    std::memset(out, static_cast<int>(left), kSkewedWalkSlack - 2);
    if (HWY_UNLIKELY(run > 8)) std::memset(out, static_cast<int>(left), run << shift);
    out += run << shift;
    bit -= run;
    const auto has = [&](uint64_t nodes) { return (nodes >> bit & 1) != 0; };
    const uint64_t over_up = lefts | (nearer.down & down_over_up) | (nearer.right & right_over_up);
    Step step = up;
    if (HWY_LIKELY(has(nearer.up & ~over_up))) {
      i -= planes.pitch;
    } else if (has(lefts)) {
      step = left, bit = 63, i -= planes.next_word;
    } else if (has(nearer.down & ~(nearer.right & right_over_down))) {
      step = down, i += planes.pitch;
    } else {  // Or the walk has ended.
      step = right, bit = (bit + 1) & 63, i += bit == 0 ? planes.next_word : 0;
    }
    out[0] = out[1] = step;
    out += 1 << shift;
  }
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(CountByRows);
HWY_EXPORT(WalkByRuns);

void WalkSkewed(const SkewedPlanes& planes, Cell first, int64_t moves, int shift,
                const Order& order, Step* out) {
  HWY_DYNAMIC_DISPATCH(WalkByRuns)(planes, first, moves, shift, order, out);
}

void SkewedCounter::Add(const SkewedPlanes& planes, Cell first) {
  if (!std::exchange(is_clean, false)) numbers.clear();
  HWY_DYNAMIC_DISPATCH(CountByRows)(planes, first, *this);
  is_clean = true;
  total.resize(std::max(total.size(), next_values.size()));
  for (size_t i = 0; i < next_values.size(); ++i) total[i] += next_values[i];
}

Natural SkewedCounter::Take(Arena& arena) {
  constexpr int kLimbBits = HWY_NAMESPACE::kLimbBits;
  static_assert(GMP_NUMB_BITS == 64);
  size_t size = total.size() * kLimbBits / 64 + 2;
  mp_limb_t* const limbs = arena.Allocate<mp_limb_t>(size);
  std::fill_n(limbs, size, 0);
  for (size_t i = 0; i < total.size(); ++i) {
    const size_t word = i * kLimbBits / 64, shift = i * kLimbBits % 64;
    const std::array<mp_limb_t, 2> term = {total[i] << shift, total[i] >> 1 >> (63 - shift)};
    mpn_add(limbs + word, limbs + word, static_cast<mp_size_t>(size - word), term.data(), 2);
  }
  total.clear();
  while (size > 1 && limbs[size - 1] == 0) --size;
  return {limbs, size};
}

}  // namespace bitmaze
#endif
