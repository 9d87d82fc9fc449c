// A copy of a maze's doors for the detour sweep, with the planes that the sweep fills.
//
// The copy is turned so that the target lies down and right of the source, and those two moves are
// free. A node that sweep k reaches first is 2k + rows + columns from the source. Across a door, k
// changes by 0 or 1 in a known direction, so its parity tells which neighbours are nearer.
//
// A word's flood waits for the word to its left, so word j of a row is stored 8j rows lower, and
// the lanes of a vector never wait for each other:
//
//   step   lane 0   lane 1   lane 2   lane 3
//    24    row 24   row 16   row 8    row 0
//    25    row 25   row 17   row 9    row 1
//
// Work goes by blocks of 8 steps. A strip is the blocks of one vector's width, from top to bottom.
#pragma once

#include <cstdint>

#include "engine/routes/rooms.h"
#include "engine/search/door_planes.h"
#include "engine/search/meter.h"
#include "engine/search/scratch.h"

namespace bitmaze {

inline constexpr int64_t kBlockSteps = 8;

// Cheap to copy, so that a loop can keep it in registers.
struct SkewedPlanes {
  // The nodes of a word from which a move leads nearer to the source.
  struct Nearer {
    uint64_t up, left, down, right;
  };

  uint64_t* across = nullptr;   // Doors to the right; for breaks among cells, the open cells.
  uint64_t* up = nullptr;       // Doors to the row above.
  uint64_t* odd = nullptr;      // Nodes that an odd sweep reached first.
  uint64_t* reached = nullptr;  // One plane for each number of breaks.
  int64_t pitch = 0;            // From a word to the one below it,
  int64_t next_word = 0;        // to the one right of it,
  int64_t next_plane = 0;       // and to the same in the next plane.
  int64_t rows = 0;
  int64_t words = 0;
  bool flipped = false;
  bool mirrored = false;

  int64_t Index(int64_t row, int64_t word) const { return row * pitch + word * next_word; }

  bool Has(const uint64_t* plane, Cell node) const {
    return (plane[Index(node.row, node.col >> 6)] >> (node.col & 63) & 1) != 0;
  }

  // Holds for the nodes on a shortest route to the target.
  [[gnu::always_inline]] Nearer NearerAt(int64_t i) const {
    const auto from_left = [](uint64_t here, uint64_t west) { return here << 1 | west >> 63; };
    const int64_t west = i - next_word;
    const uint64_t own = odd[i];
    return {up[i] & reached[i - pitch] & ~(own ^ odd[i - pitch]),
            from_left(across[i] & reached[i], across[west] & reached[west]) &
                ~(own ^ from_left(own, odd[west])),
            up[i + pitch] & (own ^ odd[i + pitch]),
            across[i] & (own ^ (own >> 1 | odd[i + next_word] << 63))};
  }
};

class SkewedGrid {
 public:
  // Whether the planes of a whole grid of nodes take at most `bytes`.
  static bool Fits(int64_t rows, int64_t cols, int64_t breaks, int64_t bytes);

  // Takes on a maze. With breaks among cells it keeps the grid, and otherwise `doors`.
  void Take(const Grid& grid, const Rooms& rooms, int64_t breaks);
  // Copies the nodes within `margin` of the box round the ends. A route that leaves that window has
  // more detours than this.
  void Load(int64_t margin);
  bool is_whole() const { return is_whole_; }

  // Sweeps from one of the source's rooms. Returns the moves to the nearer of the target's rooms,
  // and sets `way` to that one; or kGaveUp; or kNoRoute, also once the moves would exceed
  // `most_moves`, or the detours `most_detours`.
  int64_t Sweep(Cell source, int64_t most_moves, int64_t most_detours, int& way, Meter& meter);
  // Goes on from the last sweep to all that the source reaches, with no levels. False if it gave
  // up.
  bool Flood(Meter& meter);
  // What the whole grid's flood reached, as the maze lies. The planes are of no more use.
  Grid Reached();

  const SkewedPlanes& planes() const { return planes_; }
  Cell Turned(Cell node) const;

  // What the vector code works on.
  struct Blocks {
    int64_t lanes = 0;
    int64_t in_strip = 0;
    int64_t count = 0;
    const int64_t* first_index = nullptr;
    // Bit sets of the blocks to visit, with a strip's worth of spare bits at either end.
    uint64_t* due = nullptr;
    uint64_t* due_next = nullptr;
    int64_t due_words = 0;
    int64_t spare = 0;

    // To the block that the last lane's flood runs on into.
    int64_t beside() const { return in_strip - lanes + 1; }
  };

 private:
  void Arrange();
  void Copy();
  void ClearDue();
  int64_t CountReached() const;

  Grid grid_;
  Rooms rooms_;
  int64_t breaks_ = 0;
  DoorPlanes doors_;

  int64_t first_row_ = 0;  // Of the window, as the maze lies.
  int64_t first_word_ = 0;
  bool is_whole_ = false;
  bool is_used_ = false;
  SkewedPlanes planes_;
  int64_t margin_words_ = 0;  // Before each plane's first row.
  Blocks blocks_;
  Scratch<uint64_t> words_, due_;
  Scratch<int64_t> first_indices_;
};

}  // namespace bitmaze
