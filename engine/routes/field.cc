#include "engine/routes/field.h"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/routes/field.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Without a sign, -1 is the farthest.
using DistanceTag = hn::CappedTag<uint32_t, 8>;
using Distances = hn::Vec<DistanceTag>;

// kCol is the column of the first room.
template <int kCol>
class RowWriter {
 public:
  RowWriter(const Leg& leg, Lattice lattice)
      : grid_(leg.grid),
        field_(reinterpret_cast<uint32_t*>(leg.field)),
        offset_(lattice.IsRoom(leg.source) ? 0 : 1) {}

  HWY_INLINE void WriteRooms(int64_t row, const uint32_t* rooms) const {
    const DistanceTag d;
    ForEachPiece(row, [&](int64_t i, uint32_t open, uint32_t* out) HWY_ATTR {
      const Distances here = hn::LoadU(d, rooms + i);
      const Distances nearer = hn::Min(here, hn::LoadU(d, rooms + i + 1 - 2 * kCol));
      Store(Steps(here, offset_), OfDoors(nearer, open >> (1 - kCol)), out);
    });
  }

  HWY_INLINE void WriteDoors(int64_t row, const uint32_t* above, const uint32_t* below) const {
    const DistanceTag d;
    ForEachPiece(row, [&](int64_t i, uint32_t open, uint32_t* out) HWY_ATTR {
      const Distances nearer = hn::Min(hn::LoadU(d, above + i), hn::LoadU(d, below + i));
      Store(OfDoors(nearer, open >> kCol), hn::Set(d, UINT32_MAX), out);
    });
  }

 private:
  static HWY_INLINE Distances Steps(Distances moves, uint32_t more) {
    const DistanceTag d;
    const hn::RebindToSigned<DistanceTag> with_sign;
    const Distances none = hn::BitCast(d, hn::ShiftRight<31>(hn::BitCast(with_sign, moves)));
    return hn::Or(hn::Add(hn::Add(moves, moves), hn::Set(d, more)), none);
  }

  // The even bits of `open` are the doors.
  HWY_INLINE Distances OfDoors(Distances nearer, uint32_t open) const {
    const DistanceTag d;
    const Distances bits = hn::Shl(hn::Set(d, 1), hn::ShiftLeft<1>(hn::Iota(d, 0)));
    const auto is_wall = hn::Eq(hn::And(hn::Set(d, open), bits), hn::Zero(d));
    return hn::Or(Steps(nearer, offset_ + 1), hn::VecFromMask(d, is_wall));
  }

  static HWY_INLINE void Store(Distances in_room_columns, Distances between, uint32_t* out) {
    hn::StoreInterleaved2(kCol == 0 ? in_room_columns : between,
                          kCol == 0 ? between : in_room_columns, DistanceTag(), out);
  }

  // A piece may run on into the next row, which is written later, but not past the field's end.
  template <class Write>
  HWY_INLINE void ForEachPiece(int64_t row, Write write) const {
    const auto lanes = static_cast<int64_t>(hn::Lanes(DistanceTag()));
    const auto* const bytes = reinterpret_cast<const uint8_t*>(grid_.Row(row));
    const auto open_from = [&](int64_t col) {
      uint32_t bits = 0;
      std::memcpy(&bits, bytes + (col >> 3), sizeof bits);
      return lanes >= 4 ? bits : bits >> (col & 7);
    };
    uint32_t* const out = field_ + row * grid_.cols;
    const int64_t room = (grid_.rows - row) * grid_.cols;
    int64_t col = 0;
    for (const int64_t end = std::min(grid_.cols, room - 2 * lanes + 1); col < end;
         col += 2 * lanes) {
      write(col / 2, open_from(col), out + col);
    }
    if (col >= grid_.cols) return;
    uint32_t last[2 * 8];
    write(col / 2, open_from(col), last);
    std::copy_n(last, grid_.cols - col, out + col);
  }

  const Grid grid_;
  uint32_t* const field_;
  const uint32_t offset_;  // A source in a doorway is a step from its rooms.
};

template <int kCol>
void WriteRows(const Leg& leg, Lattice lattice, RoomMoves moves) {
  const RowWriter<kCol> writer(leg, lattice);
  const auto* rooms = reinterpret_cast<const uint32_t*>(moves.first);
  if (lattice.row == 1) writer.WriteDoors(0, rooms - moves.pitch, rooms);
  for (int64_t row = lattice.row, rows = leg.grid.rows; row < rows;
       row += 2, rooms += moves.pitch) {
    writer.WriteRooms(row, rooms);
    if (row + 1 < rows) writer.WriteDoors(row + 1, rooms, rooms + moves.pitch);
  }
}

}  // namespace

void WriteLatticeField(const Leg& leg, Lattice lattice, RoomMoves moves) {
  lattice.col == 0 ? WriteRows<0>(leg, lattice, moves) : WriteRows<1>(leg, lattice, moves);
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(WriteLatticeField);

void WriteField(Leg& leg, Lattice lattice, RoomMoves moves) {
  const Grid& grid = leg.grid;
  if (lattice.shift == 0) {
    for (int64_t row = 0; row < grid.rows; ++row) {
      std::copy_n(moves.first + row * moves.pitch, grid.cols, leg.field + row * grid.cols);
    }
  } else {
    HWY_DYNAMIC_DISPATCH(WriteLatticeField)(leg, lattice, moves);
    leg.field[leg.source.row * grid.cols + leg.source.col] = 0;
  }
  leg.length = LengthInField(leg);
}

}  // namespace bitmaze
#endif
