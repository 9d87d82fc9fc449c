// What a few sampled rows say of a maze. These are guesses, which only choose a kernel.
#pragma once

#include <cstdint>

#include "engine/grid.h"
#include "engine/search/lattice.h"

namespace bitmaze {

// Whether the maze seems to be thin corridors that seldom bend or fork.
bool LooksStraight(const Grid& grid);

// Whether walls are so many that scattered ones would nearly cut every route. A sweep then gains a
// few cells at a time, and a queue seldom goes far.
bool LooksCrowded(const Grid& grid);

// Whether the grid is a flat strip that walls cut from top to bottom somewhere. The same holds
// there.
bool IsCutStrip(const Grid& grid);

enum class Texture : uint8_t {
  kWinding,  // A tree with few dead ends, as a depth-first generator makes.
  kBushy,    // A tree with many short ones.
  kBraided,  // Clearly more doors than a tree has.
};

// The lattice's rooms are at every other cell.
Texture TextureOf(const Grid& grid, Lattice lattice);

}  // namespace bitmaze
