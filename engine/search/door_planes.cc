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

constexpr int64_t kWidestVector = 16;  // In units.
using Units = hn::CappedTag<uint32_t, kWidestVector>;

// Each plane is one string of bits, in units of 32, indexed by a room's place. No door leads out of
// the grid, so a shift that crosses from one row into the next carries only zeros.
struct Planes {
  uint32_t* right;
  uint32_t* down;
  uint32_t* spare;
  int64_t stride;  // Units in a row.
  int64_t size;    // Units in a plane.
};

// Before and after each plane lie a row and a vector of zeros.
Planes Allocate(const Grid& grid, Lattice lattice, Scratch<uint32_t>& scratch) {
  const auto round_up = [](int64_t units) { return (units + kWidestVector - 1) & -kWidestVector; };
  const int64_t stride = DoorStride(grid, lattice) / 32;
  const int64_t size = lattice.Rows(grid) * stride;
  const int64_t guard = round_up(stride);
  const int64_t pitch = round_up(size) + guard;
  uint32_t* const first = scratch.Reserve(guard + 3 * pitch) + guard;
  std::fill(first - guard, first, 0);
  for (int i = 0; i < 3; ++i) std::fill(first + i * pitch + size, first + (i + 1) * pitch, 0);
  return {first, first + pitch, first + 2 * pitch, stride, size};
}

void ReadCells(const Grid grid, const Planes planes) {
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
void ReadRooms(const Grid grid, Lattice lattice, const Planes planes,
               uint64_t* HWY_RESTRICT pairs) {
  const int64_t stride = grid.stride();
  const int col = lattice.col;
  uint64_t* out = pairs;
  for (int64_t row = lattice.row; row < grid.rows; row += 2) {
    const uint64_t* const here = grid.Row(row);
    const bool has_below = row + 2 < grid.rows;
    const uint64_t* const door = has_below ? here + stride : here;
    const uint64_t* const below = has_below ? door + stride : here;
    const uint64_t down_mask = has_below ? kEvenBits : 0;
    uint64_t next = 0;
    for (int64_t i = stride - 1; i >= 0; --i) {
      const uint64_t word = here[i];
      const uint64_t right = word & (word >> 1 | next << 63) & (word >> 2 | next << 62);
      const uint64_t down = word & door[i] & below[i];
      out[i] = (right >> col & kEvenBits) | (down >> col & down_mask) << 1;
      next = word;
    }
    out += stride;
  }
  uint32_t* HWY_RESTRICT const right = planes.right;
  uint32_t* HWY_RESTRICT const down = planes.down;
  for (int64_t i = 0; i < planes.size; ++i) {
    const uint64_t sorted = Unshuffle(pairs[i]);
    right[i] = static_cast<uint32_t>(sorted);
    down[i] = static_cast<uint32_t>(sorted >> 32);
  }
}

// For each room, the bit of the room before it.
HWY_INLINE hn::Vec<Units> LoadBefore(const uint32_t* bits) {
  const Units d;
  return hn::Or(hn::ShiftLeft<1>(hn::Load(d, bits)), hn::ShiftRight<31>(hn::LoadU(d, bits - 1)));
}

HWY_INLINE hn::Vec<Units> LoadAfter(const uint32_t* bits) {
  const Units d;
  return hn::Or(hn::ShiftRight<1>(hn::Load(d, bits)), hn::ShiftLeft<31>(hn::LoadU(d, bits + 1)));
}

// Closes the door of every room that has only one. Returns how many units had such a room.
int64_t FillDeadEnds(const Planes planes, std::span<const int64_t> spared) {
  const Units d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  uint32_t* const dead = planes.spare;
  auto idle = hn::Zero(d);
  int64_t i = 0;
  for (; i < planes.size; i += lanes) {
    const auto right = hn::Load(d, planes.right + i);
    const auto left = LoadBefore(planes.right + i);
    const auto down = hn::Load(d, planes.down + i);
    const auto up = hn::LoadU(d, planes.down + i - planes.stride);
    const auto odd = hn::Xor(hn::Xor(right, left), hn::Xor(down, up));
    const auto one = hn::AndNot(hn::OrAnd(hn::And(right, left), down, up), odd);
    hn::Store(one, d, dead + i);
    idle = hn::Sub(idle, hn::VecFromMask(d, hn::Eq(one, hn::Zero(d))));
  }
  const int64_t busy = i - hn::GetLane(hn::SumOfLanes(d, idle));
  for (const int64_t place : spared) dead[place >> 5] &= ~(uint32_t{1} << (place & 31));
  for (i = 0; i < planes.size; i += lanes) {
    const auto here = hn::Load(d, dead + i);
    const auto beside = hn::Or(here, LoadAfter(dead + i));
    const auto above = hn::Or(here, hn::LoadU(d, dead + i + planes.stride));
    hn::Store(hn::AndNot(beside, hn::Load(d, planes.right + i)), d, planes.right + i);
    hn::Store(hn::AndNot(above, hn::Load(d, planes.down + i)), d, planes.down + i);
  }
  return busy;
}

void WriteBytes(const Planes planes, uint8_t* table) {
  const Units units;
  for (int64_t i = 0; i < planes.size; i += static_cast<int64_t>(hn::Lanes(units))) {
    hn::Store(LoadBefore(planes.right + i), units, planes.spare + i);
  }
#if HWY_TARGET == HWY_SCALAR
  for (int64_t place = 0; place < 32 * planes.size; ++place) {
    const auto door = [&](const uint32_t* plane, Door bit) {
      return (plane[place >> 5] >> (place & 31) & 1) * bit;
    };
    table[place] = door(planes.right, kRightDoor) | door(planes.spare, kLeftDoor) |
                   door(planes.down, kDownDoor) | door(planes.down - planes.stride, kUpDoor);
  }
#else
  const hn::CappedTag<uint8_t, DoorPlanes::kOverrun> d;
  const auto* const right = reinterpret_cast<const uint8_t*>(planes.right);
  const auto* const left = reinterpret_cast<const uint8_t*>(planes.spare);
  const auto* const down = reinterpret_cast<const uint8_t*>(planes.down);
  const uint8_t* const up = down - 4 * planes.stride;
  for (int64_t i = 0; i < 4 * planes.size; i += static_cast<int64_t>(hn::Lanes(d) / 8)) {
    const auto across =
        hn::Or(hn::IfThenElseZero(hn::LoadMaskBits(d, right + i), hn::Set(d, kRightDoor)),
               hn::IfThenElseZero(hn::LoadMaskBits(d, left + i), hn::Set(d, kLeftDoor)));
    const auto along =
        hn::Or(hn::IfThenElseZero(hn::LoadMaskBits(d, down + i), hn::Set(d, kDownDoor)),
               hn::IfThenElseZero(hn::LoadMaskBits(d, up + i), hn::Set(d, kUpDoor)));
    hn::StoreU(hn::Or(across, along), d, table + 8 * i);
  }
#endif
}

}  // namespace

void BuildDoorTable(const Grid& grid, Lattice lattice, std::span<const int64_t> spared,
                    uint8_t* table, Scratch<uint32_t>& scratch, Meter& meter) {
  const Planes planes = Allocate(grid, lattice, scratch);
  if (lattice.shift == 0) {
    ReadCells(grid, planes);
  } else {
    ReadRooms(grid, lattice, planes, reinterpret_cast<uint64_t*>(table));
  }
  // A round costs about as much as searching one room for every few units.
  constexpr int64_t kUnitsPerRoom = 4;
  constexpr int64_t kRoundOverhead = 8;  // In rooms. The spared rooms may count as dead for ever.
  for (bool pays = !spared.empty(); pays;) {
    pays = FillDeadEnds(planes, spared) > kRoundOverhead + planes.size / kUnitsPerRoom;
    meter.Add({.rounds = 1, .words = planes.size});
  }
  WriteBytes(planes, table);
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(BuildDoorTable);

void DoorPlanes::Build(const Grid& grid, Lattice lattice, std::span<const int64_t> spared,
                       uint8_t* table, Meter& meter) {
  HWY_DYNAMIC_DISPATCH(BuildDoorTable)(grid, lattice, spared, table, bits_, meter);
}

}  // namespace bitmaze
#endif
