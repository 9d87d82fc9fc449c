// The loops that give every cell of a grid a byte.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

// Each loop may read and write this many items past the end of its planes.
inline constexpr size_t kPlaneSlack = 64;

// 1 on a wall, else 0.
void UnpackWalls(const Grid& grid, uint8_t* walls);

// Sets the bit of each Step that leads to a distance one lower. The `cols + 1` values before and
// after the field are -1.
void FindLoweringMoves(const int32_t* field, const Grid& grid, Moves moves, uint8_t* lowering);

}  // namespace bitmaze
