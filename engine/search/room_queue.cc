#include "engine/search/room_queue.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/query.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/search/room_queue.cc"
#include "hwy/foreach_target.h"
// These must follow foreach_target.h.
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

// Loads are grouped ahead of the stores to the tail, whose addresses are slow to come.
template <int kCount, class Visit>
HWY_INLINE void Take(const RoomQueue::State& state, uint8_t* nodes, const uint64_t* head,
                     uint64_t*& tail, Visit& visit) {
  const hn::RebindToSigned<WordTag> d;
  const hn::Rebind<int32_t, WordTag> narrow;
  size_t indices[kCount];
  HWY_UNROLL(4)
  for (int i = 0; i < kCount; ++i) {
    const uint64_t entry = head[i];
    const size_t place = static_cast<uint32_t>(entry) >> RoomQueue::kPlaceShift;
    indices[i] = (size_t{nodes[place]} << 5) + (entry & 31);
    nodes[place] = state.counts_and_bytes[indices[i] + 1];
    visit(place, entry);
  }
  HWY_UNROLL(4)
  for (int i = 0; i < kCount; ++i) {
    const Words parent = hn::Add(EachWord(head[i]), EachWord(uint64_t{1} << 32));
    for (int64_t child = 0; child < 4; child += WordLanes()) {
      const auto steps =
          hn::PromoteTo(d, hn::Load(narrow, &state.children[2 * indices[i]] + child));
      StoreWords(hn::Add(parent, hn::BitCast(WordTag(), steps)), tail + child);
    }
    tail += state.counts_and_bytes[indices[i]];
  }
}

// `visit` may lower `end_level`.
template <class Visit>
HWY_INLINE void Drain(RoomQueue::State& state, const uint64_t& end_level, Visit visit,
                      Meter& meter) {
  constexpr int64_t kStretch = 64;  // Entries between two looks at the level and the room left.
  constexpr int64_t kMostPushed = 4 * (kStretch + 4);
  uint8_t* const nodes = state.nodes;
  int64_t taken = 0;
  while (state.head < state.tail && state.entries.data()[state.head] >> 32 < end_level) {
    if (state.head > state.tail - state.head + 8 * kStretch) {
      std::memmove(state.entries.data(), state.entries.data() + state.head,
                   (state.tail - state.head) * sizeof(uint64_t));
      state.tail -= std::exchange(state.head, 0);
    }
    uint64_t* const first = state.entries.Reserve(state.tail + kMostPushed, state.tail);
    const uint64_t* head = first + state.head;
    uint64_t* tail = first + state.tail;
    for (const uint64_t* const pause = head + kStretch; head < pause && head < tail;) {
      if (head + 4 <= tail) {
        Take<4>(state, nodes, head, tail, visit);
        head += 4;
      } else {
        Take<1>(state, nodes, head++, tail, visit);
      }
    }
    taken += head - first - state.head;
    state.head = head - first;
    state.tail = tail - first;
  }
  meter.Add({.cells = taken});
}

}  // namespace

void DrainToGoals(RoomQueue::State& state, std::array<RoomQueue::Goal, 2>& goals, Meter& meter) {
  uint64_t end_level = RoomQueue::kAnyLevel;
  const auto first = static_cast<size_t>(goals[0].place),
             second = static_cast<size_t>(goals[1].place);
  const auto visit = [&, first, second](size_t place, uint64_t entry) {
    if (HWY_LIKELY(place != first && place != second)) return;
    for (RoomQueue::Goal& goal : goals) {
      const bool fits = goal.kind < 0 || goal.kind == static_cast<int>(entry >> 1 & 15);
      if (goal.level >= 0 || goal.place != static_cast<int64_t>(place) || !fits) continue;
      goal.level = static_cast<int64_t>(entry >> 32);
      end_level = std::min(end_level, (entry >> 32) + 1);
    }
  };
  Drain(state, end_level, visit, meter);
}

void DrainBelow(RoomQueue::State& state, uint64_t end_level, uint32_t* levels, Meter& meter) {
  const auto visit = [levels](size_t place, uint64_t entry) {
    levels[place] = std::min(levels[place], static_cast<uint32_t>(entry >> 32));
  };
  Drain(state, end_level, visit, meter);
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(DrainToGoals);
HWY_EXPORT(DrainBelow);

RoomRule::RoomRule(int (*rule)(int kind, int byte, const Push& push)) {
  size_t index = 0;
  const Push push = [&](int side, int kind) {
    const Cell offset = side == kStay ? Cell{} : After({}, static_cast<Step>(side));
    children_[4 * index + counts_and_bytes_[2 * index]++] = {
        static_cast<int8_t>(offset.row), static_cast<int8_t>(offset.col),
        static_cast<int8_t>(kind - static_cast<int>(index % kKinds))};
  };
  for (; index < size_t{kKinds} * kBytes; ++index) {
    const int next = rule(static_cast<int>(index % kKinds), static_cast<int>(index / kKinds), push);
    counts_and_bytes_[2 * index + 1] = static_cast<uint8_t>(next);
  }
}

void RoomQueue::Begin(const RoomRule& rule, uint8_t* nodes, int64_t pitch) {
  state_.nodes = nodes;
  state_.head = state_.tail = 0;
  if (&rule == rule_ && pitch == pitch_) return;
  state_.counts_and_bytes = rule.counts_and_bytes_;
  std::ranges::transform(rule.children_, state_.children.begin(), [&](RoomRule::Child child) {
    return (child.rows * static_cast<int32_t>(pitch) + child.cols) * (1 << kPlaceShift) +
           2 * child.kinds;
  });
  rule_ = &rule;
  pitch_ = pitch;
}

void RoomQueue::Push(int64_t place, int kind) {
  state_.entries.Reserve(state_.tail + 1, state_.tail)[state_.tail] =
      static_cast<uint64_t>(place << kPlaceShift | kind << 1);
  ++state_.tail;
}

void RoomQueue::RunTo(std::array<Goal, 2>& goals, Meter& meter) {
  HWY_DYNAMIC_DISPATCH(DrainToGoals)(state_, goals, meter);
}

void RoomQueue::RunBelow(int64_t level, uint32_t* levels, Meter& meter) {
  HWY_DYNAMIC_DISPATCH(DrainBelow)(state_, level, levels, meter);
}

}  // namespace bitmaze
#endif
