#include "engine/routes/descent.h"

#include <algorithm>
#include <cstring>
#include <new>

namespace bitmaze {

void Descent::Aim(const Order& order, int64_t pitch, int64_t across) {
  const bool is_turned = order != order_;
  if (is_turned) {
    for (unsigned steps = 1; steps < first_step_.size(); ++steps) {
      const auto straight = std::ranges::find_if(
          order, [&](Step step) { return (steps >> static_cast<int>(step) & 1) != 0; });
      first_step_[steps] =
          straight != order.end() ? *straight : static_cast<Step>(std::countr_zero(steps));
    }
    order_ = order;
  }
  const std::array<int64_t, 9> before = offsets_;
  for (int step = 0; step < 8; ++step) {
    const Cell offset = After({}, static_cast<Step>(step));
    offsets_[step] = offset.row * pitch + offset.col * across;
  }
  if (is_turned || offsets_ != before) has_first_offsets_ = false;
}

// A walker that has arrived stays where it is, as the source has no step.
template <int kShift>
void Descent::FollowInTurn(std::span<Walk> walks, const uint8_t* table) const {
  constexpr size_t kWalkers = 8;
  constexpr int64_t kStride = 16;  // Moves between two looks at the walkers.
  static_assert(kStride << kShift <= kSlack);
  using Written = std::conditional_t<kShift == 0, uint8_t, uint16_t>;
  for (; !walks.empty(); walks = walks.subspan(std::min(kWalkers, walks.size()))) {
    const size_t count = std::min(kWalkers, walks.size());
    std::array<const uint8_t*, kWalkers> at;
    int64_t longest = 0;
    for (size_t i = 0; i < kWalkers; ++i) {
      const Walk& walk = walks[std::min(i, count - 1)];
      at[i] = table + walk.place;
      longest = std::max(longest, walk.moves);
    }
    for (int64_t done = 0; done < longest; done += kStride) {
      Written written[kWalkers][kStride];
#pragma GCC unroll 1
      for (int64_t move = 0; move < kStride; ++move) {
#pragma GCC unroll 8
        for (size_t i = 0; i < kWalkers; ++i) {
          const size_t steps = *at[i];
          written[i][move] = static_cast<Written>(static_cast<int>(first_step_[steps]) * 0x101);
          at[i] += first_offset_[steps];
        }
      }
      for (size_t i = 0; i < count; ++i) {
        Step* const out = walks[i].out + (std::min(done, walks[i].moves) << kShift);
        std::memcpy(out, written[i], sizeof written[i]);
      }
    }
    for (size_t i = 0; i < count; ++i) walks[i].place = at[i] - table;
  }
}

void Descent::FollowAll(std::span<Walk> walks, int shift, const uint8_t* table) {
  if (!has_first_offsets_) {
    for (size_t steps = 1; steps < first_offset_.size(); ++steps) {
      first_offset_[steps] = static_cast<int32_t>(offsets_[static_cast<int>(first_step_[steps])]);
    }
    has_first_offsets_ = true;
  }
  shift == 0 ? FollowInTurn<0>(walks, table) : FollowInTurn<1>(walks, table);
}

// calloc leaves the pages that no path crosses untouched.
void Descent::Prepare(int64_t size) {
  queue_.Reserve(size + 1);
  if (size > capacity_ || !is_clean_) {
    capacity_ = 0;
    ways_.reset(static_cast<uint64_t*>(std::calloc(2 * size, sizeof(uint64_t))));
    if (ways_ == nullptr) throw std::bad_alloc();
    capacity_ = 2 * size;
  }
  is_clean_ = false;
}

}  // namespace bitmaze
