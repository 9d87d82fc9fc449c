#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "io/formats/numpy/array_view.h"
#include "io/formats/numpy/value_roles.h"
#include "io/read/settings.h"

namespace bitmaze {

// How an array holds mazes.
struct ArrayLayout {
  enum class Kind : uint8_t {
    kValues,   // A number for each cell.
    kColours,  // Red, green and blue channels, from 0 to 1 or to 255.
    kTiles,    // The same, with 2x2 pixels a cell inside a black frame, as in easy-to-hard.
    kLinks,    // Two channels: whether each cell joins the one below, and the one to its right.
  };
  static constexpr int64_t kTileFrame = 3;

  Kind kind = Kind::kValues;
  int64_t count = 1;  // Of mazes.
  int64_t rows = 0;   // Of each, in elements.
  int64_t cols = 0;
  // Which axis is which; -1 for none. With no row axis, the rows follow each other on `col_axis`.
  int maze_axis = -1;
  int channel_axis = -1;
  int row_axis = -1;
  int col_axis = -1;
  ValueRoles roles;
  std::string convention;  // For the summary.
};

// Decides what an array is from its shape, the settings, and its first SampleSize elements in C
// order, or fewer if `at_hand` says so. Throws BadInput or LimitReached.
ArrayLayout DecideLayout(const ArrayView& array, const Settings& settings,
                         int64_t at_hand = INT64_MAX);
int64_t SampleSize(std::span<const int64_t> shape);

// One maze's elements. Strides are in bytes.
struct MazeView {
  const char* At(int64_t row, int64_t col, int64_t channel = 0) const {
    return data + row * row_stride + col * col_stride + channel * channel_stride;
  }

  const char* data = nullptr;
  ElementType type;
  int64_t rows = 0;
  int64_t cols = 0;
  int64_t row_stride = 0;
  int64_t col_stride = 0;
  int64_t channel_stride = 0;
};

MazeView MazeAt(const ArrayView& array, const ArrayLayout& layout, int64_t index);

// Whether a picture is made of even 2x2 tiles inside a black frame.
bool IsTiled(const MazeView& picture);

}  // namespace bitmaze
