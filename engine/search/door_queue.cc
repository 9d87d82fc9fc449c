#include "engine/search/door_queue.h"

#include <algorithm>
#include <utility>

#include "engine/search/task.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/search/door_queue.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Within a level, the entries from the first end come before those from the second. So the first
// meeting is the best, and the mark that it finds is a level old if the first end finds it.
int64_t DrainDoorQueue(uint8_t* table, const uint32_t* children, const std::array<int64_t, 4>& ends,
                       std::array<Scratch<uint32_t>, 2>& levels, Meter& meter) {
  constexpr uint32_t kFromMark = 16;
  constexpr uint32_t kToMark = 32;
  constexpr uint32_t kMarks = kFromMark | kToMark;
  const hn::CappedTag<uint32_t, 4> d;
  const auto not_doors = hn::Set(d, ~uint32_t{kAllDoors});
  int64_t size = 4;
  uint32_t* level = levels[0].Reserve(size);
  for (int i = 0; i < size; ++i) {
    level[i] = static_cast<uint32_t>(ends[i]) << DoorQueue::kPlaceShift;
    level[i] |= i < 2 ? kFromMark : kToMark;
  }
  uint32_t* next_level = nullptr;
  int64_t room = 0;  // The largest level whose children are sure to fit.
  int64_t popped = 0;
  int64_t depth = 0;
  for (; size > 0 && ((level[0] ^ level[size - 1]) & kMarks) != 0; ++depth) {
    if (HWY_UNLIKELY(size > room)) {
      room = 2 * size;
      level = levels[depth & 1].Reserve(4 * room, size);
      next_level = levels[~depth & 1].Reserve(4 * room);
    }
    popped += size;
    uint32_t* tail = next_level;
    for (const uint32_t *head = level, *end = level + size; head != end; ++head) {
      const auto parent = hn::And(hn::Set(d, *head), not_doors);
      const size_t entry = *head;
      uint8_t* const byte = table + (entry >> DoorQueue::kPlaceShift);
      const size_t doors = *byte & ~entry;  // Without the way back, or this end's own mark.
      *byte = static_cast<uint8_t>(entry & kMarks);
      if (HWY_UNLIKELY(doors > kAllDoors)) {
        meter.Add({.rounds = depth, .cells = popped});
        return 2 * depth - ((entry & kFromMark) != 0 ? 1 : 0);
      }
      for (size_t i = 0; i < 4; i += hn::Lanes(d)) {
        hn::StoreU(hn::Add(parent, hn::Load(d, children + 4 * doors + i)), d, tail + i);
      }
      tail += hwy::PopCount(doors);
    }
    size = tail - next_level;
    std::swap(level, next_level);
  }
  meter.Add({.rounds = depth, .cells = popped});
  return kNoRoute;
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(DrainDoorQueue);

int64_t DoorQueue::Moves(DoorPlanes& planes, const RoomLeg& leg, Meter& meter) {
  const DoorBits& bits = planes.bits();
  if (32 * bits.stride != stride_) SetStride(32 * bits.stride);
  uint8_t* const table = table_.Reserve(32 * bits.size + DoorPlanes::kOverrun);
  planes.WriteDoors(table, stride_);
  const std::array<int64_t, 4> ends = {bits.Place(leg.from[0]), bits.Place(leg.from[1]),
                                       bits.Place(leg.to[0]), bits.Place(leg.to[1])};
  return HWY_DYNAMIC_DISPATCH(DrainDoorQueue)(table, children_.data(), ends, levels_, meter);
}

void DoorQueue::SetStride(int64_t stride) {
  const std::array<int64_t, 4> offsets = DoorOffsets(stride);
  for (int doors = 0; doors < 16; ++doors) {
    int child = 4 * doors;
    for (int side = 0; side < 4; ++side) {
      if ((doors >> side & 1) == 0) continue;
      children_[child++] =
          static_cast<uint32_t>(offsets[side]) << kPlaceShift | 1U << OppositeSide(side);
    }
  }
  stride_ = stride;
}

}  // namespace bitmaze
#endif
