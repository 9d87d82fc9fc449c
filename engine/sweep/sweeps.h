// The vector loops of a SkewedGrid. Each visits the blocks that are due, marks those beside a gain,
// and returns how many it visited.
#pragma once

#include <cstdint>

#include "engine/sweep/skewed_grid.h"

namespace bitmaze {

// The words in a vector of the SIMD target in use.
int64_t SweepLanes();

// Reverses the bits of each word. `count` is a multiple of SweepLanes().
void MirrorWords(uint64_t* words, int64_t count);
int64_t CountBits(const uint64_t* words, int64_t count);

// Allows one more move up or left, unless this is sweep 0. It marks blocks for the next sweep in
// `due_next`, and leaves `due` empty.
int64_t SweepOnce(const SkewedPlanes& planes, const SkewedGrid::Blocks& blocks, int64_t sweep);
int64_t SweepWithBreaks(const SkewedPlanes& planes, const SkewedGrid::Blocks& blocks, int64_t sweep,
                        int64_t breaks, bool has_doors);

// One pass up and one down, which flood along the rows both ways.
int64_t FloodOnce(const SkewedPlanes& planes, const SkewedGrid::Blocks& blocks);

}  // namespace bitmaze
