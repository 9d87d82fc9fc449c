#include "engine/search/room_rules.h"

#include <algorithm>

#include "engine/search/door_planes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/search/room_rules.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Levels are capped first, so that a sum cannot wrap.
int64_t FindLeastSum(const uint32_t* near, const uint32_t* far, int64_t count, int64_t pitch) {
  constexpr uint32_t kFar = 1U << 30;
  const hn::CappedTag<uint32_t, 8> d;
  const auto none = hn::Set(d, kFar);
  auto least = none;
  for (int64_t i = 0; i < count; i += static_cast<int64_t>(hn::Lanes(d))) {
    const auto beside =
        hn::Min(hn::Min(hn::LoadU(d, far + i - 1), hn::LoadU(d, far + i + 1)),
                hn::Min(hn::LoadU(d, far + i - pitch), hn::LoadU(d, far + i + pitch)));
    const auto rest = hn::Min(hn::Add(hn::Min(beside, none), hn::Set(d, 1)), hn::LoadU(d, far + i));
    least = hn::Min(least, hn::Add(hn::Min(hn::LoadU(d, near + i), none), rest));
  }
  const uint32_t sum = hn::GetLane(hn::MinOfLanes(d, least));
  return sum < kFar ? int64_t{sum} : -1;
}

void FindReached(const uint32_t* levels, int64_t count, uint64_t* bits) {
  const hn::CappedTag<int32_t, 8> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  const auto* const signed_levels = reinterpret_cast<const int32_t*>(levels);
  for (int64_t first = 0; first < count; first += 64) {
    uint64_t missing = 0;
    HWY_UNROLL(8)
    for (int64_t i = 0; i < 64; i += lanes) {
      uint8_t mask[8];
      hn::StoreMaskBits(d, hn::Lt(hn::LoadU(d, signed_levels + first + i), hn::Zero(d)), mask);
      missing |= uint64_t{mask[0]} << i;
    }
    *bits++ = ~missing & LowBits(std::min<int64_t>(64, count - first));
  }
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(FindLeastSum);
HWY_EXPORT(FindReached);

const RoomRule& NearerStepsRule() {
  static const RoomRule kRule([](int kind, int byte, const RoomRule::Push& push) {
    const int from = kind % 5, residue = kind / 5 % 3;
    const int back = 1 << from & kAllDoors, state = (residue + 1) << 4;
    if (byte > kAllDoors) return (byte & ~kAllDoors) == state ? byte | back : byte;
    for (int side = 0; side < 4; ++side) {
      if (((byte & ~back) >> side & 1) != 0)
        push(side, OppositeSide(side) + 5 * ((residue + 1) % 3));
    }
    return state | back;
  });
  return kRule;
}

const RoomRule& DoorwaysRule() {
  static const RoomRule kRule([](int kind, int doors, const RoomRule::Push& push) {
    if (kind > RoomRule::kStay) return doors;
    const int ahead = kind == RoomRule::kStay ? 0 : doors & 1 << OppositeSide(kind);
    for (int side = 0; side < 4; ++side) {
      if (((doors & ~ahead) >> side & 1) != 0 && side != kind) push(side, OppositeSide(side));
    }
    if (ahead != 0) push(RoomRule::kStay, RoomRule::kStay);
    return ahead;
  });
  return kRule;
}

const RoomRule& BreaksRule() {
  static const RoomRule kRule([](int kind, int byte, const RoomRule::Push& push) {
    const int in_hand = std::min(kind / 5, kMostBreaksInHand);
    if (in_hand < byte >> 4) return byte;
    for (int side = 0; side < 4; ++side) {
      const int left = in_hand - 1 + (byte >> side & 1);
      if (left >= 0 && side != kind % 5) push(side, KindWithBreaks(OppositeSide(side), left));
    }
    return (byte & kAllDoors) | (in_hand + 1) << 4;
  });
  return kRule;
}

int64_t LeastSum(const uint32_t* near, const uint32_t* far, int64_t count, int64_t pitch) {
  return HWY_DYNAMIC_DISPATCH(FindLeastSum)(near, far, count, pitch);
}

void LevelsToBits(const uint32_t* levels, int64_t count, uint64_t* bits) {
  HWY_DYNAMIC_DISPATCH(FindReached)(levels, count, bits);
}

}  // namespace bitmaze
#endif
