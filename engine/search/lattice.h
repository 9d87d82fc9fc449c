// Most generated mazes are rooms at every other row and column, doors between them, and a post of
// wall at each corner:
//
//   # d # d #
//   d R d R d     Searching the rooms takes a quarter of the cells and half the levels.
//   # d # d #
//
// Only the posts matter: any room or door may be open or closed, and no outer wall is needed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "engine/grid.h"

namespace bitmaze {

inline constexpr uint64_t kEvenBits = 0x5555555555555555;

// Room (i, j) is the cell ((i << shift) + row, (j << shift) + col).
struct Lattice {
  int8_t shift = 1;
  int8_t row = 0;
  int8_t col = 0;

  constexpr int64_t Rows(const Grid& grid) const { return (grid.rows - row + shift) >> shift; }
  constexpr int64_t Cols(const Grid& grid) const { return (grid.cols - col + shift) >> shift; }
  constexpr int64_t LongerSide(const Grid& grid) const { return std::max(Rows(grid), Cols(grid)); }
  constexpr Cell CellOf(Cell room) const {
    return {(room.row << shift) + row, (room.col << shift) + col};
  }
  // An open cell that is no room is a doorway.
  constexpr bool IsRoom(Cell cell) const {
    return (((cell.row ^ row) | (cell.col ^ col)) & shift) == 0;
  }
};

// Fits any grid: each cell is a room, and doors take no space.
inline constexpr Lattice kEveryCell = {.shift = 0};

constexpr bool HasOddAndEvenBits(uint64_t bits) {
  return (bits & kEvenBits) != 0 && (bits & ~kEvenBits) != 0;
}

// FindLattice without its first look.
Lattice ScanForLattice(const Grid& grid);

// A lattice whose posts are all walls, or else kEveryCell. Most other grids show it in a few words.
inline Lattice FindLattice(const Grid& grid) {
  if (grid.rows >= 4 && HasOddAndEvenBits(*grid.Row(0) | *grid.Row(2)) &&
      HasOddAndEvenBits(*grid.Row(1) | *grid.Row(3))) {
    return kEveryCell;
  }
  return ScanForLattice(grid);
}

// Whether no room of a lattice with doors is a wall.
bool AllRoomsAreOpen(const Grid& grid, Lattice lattice);

// A leg in room coordinates. An end in a doorway starts from the rooms on both sides of it;
// any other end names its room twice.
struct RoomLeg {
  std::array<Cell, 2> from;
  std::array<Cell, 2> to;
  int64_t doorway_steps = 0;
  int shift = 0;

  // A negative number stays as it is.
  constexpr int64_t Length(int64_t moves) const {
    return moves < 0 ? moves : (moves << shift) + doorway_steps;
  }
};

// The cells are open and differ. Nothing if one is a doorway that leads to no room.
[[gnu::always_inline]] inline std::optional<RoomLeg> ToRooms(const Grid& grid, Lattice lattice,
                                                             Cell from, Cell to) {
  RoomLeg leg = {.shift = lattice.shift};
  // Half of all random ends are doorways, so nothing branches on that.
  const auto place = [&](Cell cell, std::array<Cell, 2>& rooms) {
    const int64_t down = (cell.row ^ lattice.row) & lattice.shift;
    const int64_t right = (cell.col ^ lattice.col) & lattice.shift;
    Cell before = {cell.row - down, cell.col - right};
    Cell after = {cell.row + down, cell.col + right};
    const bool has_before = grid.Contains(before) && grid.IsOpen(before);
    const bool has_after = grid.Contains(after) && grid.IsOpen(after);
    if (!has_before) [[unlikely]] {
      before = after;
    } else if (!has_after) [[unlikely]] {
      after = before;
    }
    rooms = {Cell{before.row >> leg.shift, before.col >> leg.shift},
             Cell{after.row >> leg.shift, after.col >> leg.shift}};
    leg.doorway_steps += down + right;
    return has_before || has_after;
  };
  if (!place(from, leg.from) || !place(to, leg.to)) return std::nullopt;
  return leg;
}

// Step i of Unshuffle swaps these bits with those 2^i places higher.
inline constexpr std::array<uint64_t, 5> kUnshuffleMasks = {
    0x2222222222222222, 0x0c0c0c0c0c0c0c0c, 0x00f000f000f000f0, 0x0000ff000000ff00, 0xffff0000};

// Moves the even bits of a word to its low half and the odd bits to its high half.
template <class Word>
constexpr Word Unshuffle(Word bits) {
  for (int i = 0; i < (sizeof(Word) == 8 ? 5 : 4); ++i) {
    const Word moved = (bits ^ (bits >> (1 << i))) & static_cast<Word>(kUnshuffleMasks[i]);
    bits ^= moved ^ (moved << (1 << i));
  }
  return bits;
}
static_assert(Unshuffle<uint32_t>(0b10'01'11) == 0x0005'0003);
static_assert(Unshuffle<uint64_t>(kEvenBits) == 0xffffffff);

// Moves bit i to bit 2i.
constexpr uint64_t SpreadToEvenBits(uint32_t half) {
  uint64_t bits = half;
  for (int i = 4; i >= 0; --i) {
    const uint64_t moved = (bits ^ (bits >> (1 << i))) & kUnshuffleMasks[i];
    bits ^= moved ^ (moved << (1 << i));
  }
  return bits;
}
static_assert(SpreadToEvenBits(0x8000'0003) == 0x4000'0000'0000'0005);

}  // namespace bitmaze
