#include "engine/search/door_planes.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/search/door_planes.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Units = hn::CappedTag<uint32_t, 16>;

// For each room, the bit of the room before it.
HWY_INLINE hn::Vec<Units> LoadBefore(const uint32_t* bits) {
  const Units d;
  return hn::Or(hn::ShiftLeft<1>(hn::Load(d, bits)), hn::ShiftRight<31>(hn::LoadU(d, bits - 1)));
}

HWY_INLINE hn::Vec<Units> LoadAfter(const uint32_t* bits) {
  const Units d;
  return hn::Or(hn::ShiftRight<1>(hn::Load(d, bits)), hn::ShiftLeft<31>(hn::LoadU(d, bits + 1)));
}

// Closes the door of every room that has only one. With kCount, returns how many units had one.
template <bool kCount>
HWY_INLINE int64_t FillOnce(const DoorBits planes, const std::array<int64_t, 4>& spared) {
  const Units d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  uint32_t* const dead = planes.spare;
  int64_t busy = 0;
  for (int64_t i = 0; i < planes.size; i += lanes) {
    const auto right = hn::Load(d, planes.right + i);
    const auto left = LoadBefore(planes.right + i);
    const auto down = hn::Load(d, planes.down + i);
    const auto up = hn::LoadU(d, planes.down + i - planes.stride);
    const auto odd = hn::Xor(hn::Xor(right, left), hn::Xor(down, up));
    const auto one = hn::AndNot(hn::OrAnd(hn::And(right, left), down, up), odd);
    hn::Store(one, d, dead + i);
    if (kCount) busy += lanes - static_cast<int64_t>(hn::CountTrue(d, hn::Eq(one, hn::Zero(d))));
  }
  for (const int64_t place : spared) {
    if (kCount) busy -= dead[place >> 5] >> (place & 31) & 1;
    dead[place >> 5] &= ~(uint32_t{1} << (place & 31));
  }
  for (int64_t i = 0; i < planes.size; i += lanes) {
    const auto here = hn::Load(d, dead + i);
    const auto beside = hn::Or(here, LoadAfter(dead + i));
    const auto above = hn::Or(here, hn::LoadU(d, dead + i + planes.stride));
    hn::Store(hn::AndNot(beside, hn::Load(d, planes.right + i)), d, planes.right + i);
    hn::Store(hn::AndNot(above, hn::Load(d, planes.down + i)), d, planes.down + i);
  }
  return busy;
}

#if HWY_TARGET != HWY_SCALAR
// Gives the doors of consecutive rooms, one in each byte.
class DoorBytes {
 public:
  explicit DoorBytes(const DoorBits planes)
      : right_(reinterpret_cast<const uint8_t*>(planes.right)),
        left_(reinterpret_cast<const uint8_t*>(planes.spare)),
        down_(reinterpret_cast<const uint8_t*>(planes.down)),
        up_(down_ - 4 * planes.stride) {
    const Units d;
    for (int64_t i = 0; i < planes.size; i += static_cast<int64_t>(hn::Lanes(d))) {
      hn::Store(LoadBefore(planes.right + i), d, planes.spare + i);
    }
  }

  // From the place `8 * byte` on.
  template <class Tag>
  HWY_INLINE hn::Vec<Tag> At(Tag d, int64_t byte) const {
    return hn::Or(hn::Or(Spread(d, right_ + byte, kRightDoor), Spread(d, left_ + byte, kLeftDoor)),
                  hn::Or(Spread(d, down_ + byte, kDownDoor), Spread(d, up_ + byte, kUpDoor)));
  }

 private:
  template <class Tag>
  static HWY_INLINE hn::Vec<Tag> Spread(Tag d, const uint8_t* bits, Door door) {
    return hn::IfThenElseZero(hn::LoadMaskBits(d, bits), hn::Set(d, door));
  }

  const uint8_t *right_, *left_, *down_, *up_;
};
#endif

}  // namespace

void ReadCellDoors(const Grid grid, const DoorBits planes) {
  const int64_t stride = grid.stride();
  const auto put = [](uint32_t* plane, int64_t word, uint64_t bits) {
    std::memcpy(plane + 2 * word, &bits, sizeof bits);
  };
  const uint64_t* const words = grid.words;
  const int64_t count = grid.word_count();
  for (int64_t i = 0; i + 1 < count; ++i) {
    put(planes.right, i, words[i] & (words[i] >> 1 | words[i + 1] << 63));
  }
  for (int64_t i = stride - 1; i < count; i += stride) {
    put(planes.right, i, words[i] & words[i] >> 1);
  }
  for (int64_t i = 0; i < count - stride; ++i) put(planes.down, i, words[i] & words[i + stride]);
  for (int64_t i = count - stride; i < count; ++i) put(planes.down, i, 0);
}

// `pairs` gets two bits for each room, right and down, which are then sorted into the planes.
// A vector may run past its row: the next row overwrites what it made there.
void ReadRoomDoors(const Grid grid, Lattice lattice, const DoorBits planes,
                   uint64_t* HWY_RESTRICT pairs) {
  const hn::CappedTag<uint64_t, 4> d;
  const int64_t stride = grid.stride();
  const auto rooms = hn::Set(d, kEvenBits << lattice.col);
  uint64_t* out = pairs;
  for (int64_t row = lattice.row; row < grid.rows; row += 2, out += stride) {
    const uint64_t* const here = grid.Row(row);
    const int64_t step = row + 2 < grid.rows ? stride : 0;
    const auto rooms_above = step != 0 ? rooms : hn::Zero(d);
    for (int64_t i = 0; i < stride; i += static_cast<int64_t>(hn::Lanes(d))) {
      const auto word = hn::LoadU(d, here + i);
      const auto next = hn::LoadU(d, here + i + 1);
      const auto door = hn::Or(hn::ShiftRight<1>(word), hn::ShiftLeft<63>(next));
      const auto beyond = hn::Or(hn::ShiftRight<2>(word), hn::ShiftLeft<62>(next));
      const auto right = hn::And(hn::And(word, rooms), hn::And(door, beyond));
      const auto under = hn::And(hn::LoadU(d, here + i + step), hn::LoadU(d, here + i + 2 * step));
      const auto down = hn::And(hn::And(word, rooms_above), under);
      hn::StoreU(lattice.col == 0 ? hn::Or(right, hn::ShiftLeft<1>(down))
                                  : hn::Or(hn::ShiftRight<1>(right), down),
                 d, out + i);
    }
  }
  uint32_t* HWY_RESTRICT const right = planes.right;
  uint32_t* HWY_RESTRICT const down = planes.down;
  for (int64_t i = 0; i < planes.size; ++i) {
    const uint64_t sorted = Unshuffle(pairs[i]);
    right[i] = static_cast<uint32_t>(sorted);
    down[i] = static_cast<uint32_t>(sorted >> 32);
  }
  if (grid.cols % 64 != 0) return;
  // The last room of each row took the next row's first cells for its neighbours.
  for (int64_t i = stride - 1; i < planes.size; i += stride) right[i] &= ~(uint32_t{1} << 31);
}

void FillWhileItPays(const DoorBits planes, const RoomLeg& leg, SearchCosts costs, Meter& meter) {
  constexpr int64_t kRoundOverhead = 64;  // A unit costs about 1.
  const std::array<int64_t, 4> spared = {planes.Place(leg.from[0]), planes.Place(leg.from[1]),
                                         planes.Place(leg.to[0]), planes.Place(leg.to[1])};
  // A round takes a room from each dead end, and round n removes about one in n of them.
  for (int64_t rounds = 2, more = 2;; rounds += more) {
    for (int64_t i = 1; i < more; ++i) FillOnce<false>(planes, spared);
    more = 2 + rounds / 4;
    const int64_t dead_ends = FillOnce<true>(planes, spared);
    if (dead_ends * (costs.room * rounds + costs.dead_end) <
        (planes.size + kRoundOverhead) * rounds) {
      return meter.Add({.rounds = rounds, .words = rounds * planes.size});
    }
  }
}

void WriteDoorBytes(const DoorBits planes, uint8_t* table, int64_t pitch) {
#if HWY_TARGET == HWY_SCALAR
  for (int64_t first = 0; first < 32 * planes.size; first += 32 * planes.stride, table += pitch) {
    for (int64_t i = 0; i < 32 * planes.stride; ++i) table[i] = planes.DoorsAt(first + i);
  }
#else
  const hn::CappedTag<uint8_t, 32> d;
  const DoorBytes doors(planes);
  for (int64_t first = 0; first < 4 * planes.size; first += 4 * planes.stride, table += pitch) {
    for (int64_t i = 0; i < 4 * planes.stride; i += static_cast<int64_t>(hn::Lanes(d) / 8)) {
      hn::StoreU(doors.At(d, first + i), d, table + 8 * i);
    }
  }
#endif
}

int64_t CountDoorBits(const DoorBits planes) {
  int64_t doors = 0;
  for (int64_t i = 0; i < planes.size; ++i) {
    doors += static_cast<int64_t>(hwy::PopCount(uint64_t{planes.right[i]} << 32 | planes.down[i]));
  }
  return doors;
}

void WriteDoorCodes(const DoorBits planes, const std::array<int16_t, 16>& codes, int16_t* table,
                    int64_t pitch) {
#if HWY_TARGET == HWY_SCALAR
  for (int64_t first = 0; first < 32 * planes.size; first += 32 * planes.stride, table += pitch) {
    for (int64_t i = 0; i < 32 * planes.stride; ++i) table[i] = codes[planes.DoorsAt(first + i)];
  }
#else
  const hn::CappedTag<uint8_t, 32> d;
  alignas(16) uint8_t halves[2][16];
  for (int i = 0; i < 16; ++i) {
    halves[0][i] = static_cast<uint8_t>(codes[i]);
    halves[1][i] = static_cast<uint8_t>(codes[i] >> 8);
  }
  const auto low = hn::LoadDup128(d, halves[0]);
  const auto high = hn::LoadDup128(d, halves[1]);
  const DoorBytes doors(planes);
  for (int64_t first = 0; first < 4 * planes.size; first += 4 * planes.stride, table += pitch) {
    for (int64_t i = 0; i < 4 * planes.stride; i += static_cast<int64_t>(hn::Lanes(d) / 8)) {
      const auto index = doors.At(d, first + i);
      hn::StoreInterleaved2(hn::TableLookupBytes(low, index), hn::TableLookupBytes(high, index), d,
                            reinterpret_cast<uint8_t*>(table + 8 * i));
    }
  }
#endif
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(ReadCellDoors);
HWY_EXPORT(ReadRoomDoors);
HWY_EXPORT(FillWhileItPays);
HWY_EXPORT(WriteDoorBytes);
HWY_EXPORT(CountDoorBits);
HWY_EXPORT(WriteDoorCodes);

void DoorPlanes::Read(const Grid& grid, Lattice lattice) {
  constexpr int64_t kWidestVector = 16;  // In units.
  const auto round_up = [](int64_t units) { return (units + kWidestVector - 1) & -kWidestVector; };
  const int64_t stride = DoorStride(grid, lattice) / 32;
  const int64_t size = lattice.Rows(grid) * stride;
  const int64_t guard = round_up(stride);
  const int64_t pitch = round_up(size) + guard;
  uint32_t* const first = units_.Reserve(guard + 3 * pitch) + guard;
  std::fill(first - guard, first, 0);
  for (int i = 0; i < 3; ++i) std::fill(first + i * pitch + size, first + (i + 1) * pitch, 0);
  bits_ = {first, first + pitch, first + 2 * pitch, stride, size};
  if (lattice.shift == 0) return HWY_DYNAMIC_DISPATCH(ReadCellDoors)(grid, bits_);
  HWY_DYNAMIC_DISPATCH(ReadRoomDoors)(grid, lattice, bits_, pairs_.Reserve(size + 4));
}

void DoorPlanes::FillDeadEnds(const RoomLeg& leg, SearchCosts costs, Meter& meter) {
  HWY_DYNAMIC_DISPATCH(FillWhileItPays)(bits_, leg, costs, meter);
}

void DoorPlanes::WriteDoors(uint8_t* table, int64_t pitch) {
  HWY_DYNAMIC_DISPATCH(WriteDoorBytes)(bits_, table, pitch);
}

int64_t DoorPlanes::CountDoors() const { return HWY_DYNAMIC_DISPATCH(CountDoorBits)(bits_); }

void DoorPlanes::WriteCodes(const std::array<int16_t, 16>& codes, int16_t* table, int64_t pitch) {
  HWY_DYNAMIC_DISPATCH(WriteDoorCodes)(bits_, codes, table, pitch);
}

}  // namespace bitmaze
#endif
