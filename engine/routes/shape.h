// Counts the cells that a search has reached, and the dead ends and forks among them.
#pragma once

#include "engine/grid.h"
#include "engine/query.h"
#include "engine/result.h"
#include "engine/search/lattice.h"
#include "engine/search/scratch.h"

namespace bitmaze {

// `reached` is laid out as the grid, and may be its own words. Octile moves count as 8-strict.
ShapeCounts ShapeOfCells(const Grid& grid, const uint64_t* reached, Moves moves);

// The same with four moves, where `reached` has a bit for each of the lattice's rooms.
ShapeCounts ShapeOfRooms(const Grid& grid, Lattice lattice, const Grid& reached,
                         Scratch<uint64_t>& scratch);

}  // namespace bitmaze
