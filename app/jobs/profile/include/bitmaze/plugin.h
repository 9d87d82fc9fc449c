// Your own kernel for `bitmaze profile --plugin FILE.so`. This header is C99 and C++, and needs no
// library. Define `bitmaze_kernel`, and build with: cc -O2 -shared -fPIC kernel.c -o kernel.so
#ifndef BITMAZE_PLUGIN_H
#define BITMAZE_PLUGIN_H

// NOLINTBEGIN: it is C.
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// It changes whenever a plugin would have to be built again.
#define BITMAZE_PLUGIN_VERSION 1

#define BITMAZE_NO_ROUTE (-1)
#define BITMAZE_OUT_OF_MEMORY (-2)

// Row r is the `stride` words from words[r * stride]. Bit c % 64 of its word c / 64 is set where
// the cell in column c is open. The bits past the last column are clear.
typedef struct bitmaze_grid {
  const uint64_t* words;
  int64_t rows;
  int64_t cols;
  int64_t stride;
} bitmaze_grid;

typedef struct bitmaze_cell {
  int64_t row;
  int64_t col;
} bitmaze_cell;

// What a search did. It starts at zero, and the profile shows whatever you add.
typedef struct bitmaze_work {
  int64_t rounds;  // Levels, sweeps or jumps.
  int64_t cells;   // Entries taken from a queue.
  int64_t words;   // 64-bit words of a bitset that were swept.
} bitmaze_work;

typedef struct bitmaze_plugin {
  int version;       // BITMAZE_PLUGIN_VERSION.
  const char* name;  // Up to 32 letters, digits, - and _.
  // The fewest moves down, left, right and up between two different open cells, or one of the two
  // values above. One thread calls it, so it may keep memory from call to call.
  int64_t (*distance)(const bitmaze_grid* grid, bitmaze_cell from, bitmaze_cell to,
                      bitmaze_work* work);
} bitmaze_plugin;

__attribute__((visibility("default"))) extern const bitmaze_plugin bitmaze_kernel;

// 0 for a wall, and outside the grid.
static inline int bitmaze_is_open(const bitmaze_grid* grid, int64_t row, int64_t col) {
  return row >= 0 && row < grid->rows && col >= 0 && col < grid->cols &&
         (grid->words[row * grid->stride + col / 64] >> (col % 64) & 1);
}

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
