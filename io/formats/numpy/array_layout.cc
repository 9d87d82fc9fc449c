#include "io/formats/numpy/array_layout.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/images/pixels.h"

namespace bitmaze {
namespace {

constexpr int64_t kSampleElements = 1 << 14;

[[noreturn]] void RejectShape(const ArrayView& array, std::string_view why) {
  throw BadInput(Cat("an array of shape ", ShapeText(array.shape), " ", why));
}

std::optional<int64_t> SquareRoot(int64_t cells) {
  const int64_t side = std::llround(std::sqrt(static_cast<double>(cells)));
  return side * side == cells ? std::optional(side) : std::nullopt;
}

// For mazes that lie flat along the last axis.
void Unflatten(const ArrayView& array, const Settings& settings, ArrayLayout& layout) {
  const int64_t cells = array.shape.back();
  const std::optional<int64_t> side = SquareRoot(cells);
  if (!settings.shape && !side) RejectShape(array, "is not a square maze; give --shape");
  const Shape shape = settings.shape ? *settings.shape : Shape{*side, *side};
  if (shape.cols <= 0 || cells % shape.cols != 0 || cells / shape.cols != shape.rows) {
    RejectShape(array, Cat("does not hold mazes of --shape ", shape.rows, ",", shape.cols));
  }
  layout.rows = shape.rows;
  layout.cols = shape.cols;
  layout.col_axis = static_cast<int>(array.shape.size()) - 1;
}

void UseAxes(const ArrayView& array, int row_axis, ArrayLayout& layout) {
  layout.row_axis = row_axis;
  layout.col_axis = row_axis + 1;
  layout.rows = array.shape[row_axis];
  layout.cols = array.shape[row_axis + 1];
}

void FindChannels(const ArrayView& array, ArrayLayout& layout) {
  const int64_t first = array.shape[1];
  const int64_t last = array.shape[3];
  const bool links = first == 2 && array.type.kind == ElementType::Kind::kBool;
  const bool channels_first = first == 1 || first == 3 || links;
  if (!channels_first && last != 1 && last != 3) {
    RejectShape(array, "has neither one channel nor three (red, green, blue)");
  }
  layout.channel_axis = channels_first ? 1 : 3;
  UseAxes(array, channels_first ? 2 : 1, layout);
  if (array.shape[layout.channel_axis] == 3) layout.kind = ArrayLayout::Kind::kColours;
  if (links) layout.kind = ArrayLayout::Kind::kLinks;
}

// Tells one picture, (H, W, 3) from 0 to 255, from a stack of mazes that are three cells wide.
bool IsOnePicture(const ArrayView& array, int64_t sample, const Settings& settings) {
  if (array.shape.size() != 3 || array.shape[2] != 3) return false;
  if (settings.shape) return settings.shape->rows != array.shape[1] || settings.shape->cols != 3;
  for (int64_t i = 0; i < sample; ++i) {
    if (ReadNumber(array.type, array.Element(i)) == 255) return true;
  }
  return false;
}

void FindAxes(const ArrayView& array, const Settings& settings, int64_t sample, bool maze_hard,
              ArrayLayout& layout) {
  const std::vector<int64_t>& shape = array.shape;
  const auto fits = [&](int64_t rows, int64_t cols) {
    return !settings.shape || (settings.shape->rows == rows && settings.shape->cols == cols);
  };
  if (shape.size() == 1) return Unflatten(array, settings, layout);
  if (IsOnePicture(array, sample, settings) && fits(shape[0], shape[1])) {
    layout.kind = ArrayLayout::Kind::kColours;
    layout.channel_axis = 2;
    return UseAxes(array, 0, layout);
  }
  if (shape.size() == 2) {
    const bool flat =
        settings.shape ? !fits(shape[0], shape[1]) : maze_hard && SquareRoot(shape[1]);
    if (!flat) return UseAxes(array, 0, layout);
    Unflatten(array, settings, layout);
  } else if (shape.size() == 3) {
    UseAxes(array, 1, layout);
  } else {
    FindChannels(array, layout);
  }
  if (!fits(layout.rows, layout.cols)) RejectShape(array, "does not hold mazes of that --shape");
  layout.maze_axis = 0;
  layout.count = shape[0];
}

}  // namespace

int64_t SampleSize(std::span<const int64_t> shape) {
  const int64_t picture = shape.size() == 4 ? ElementCount(shape.subspan(1)) : 0;
  return std::min(ElementCount(shape), std::max(picture, kSampleElements));
}

ArrayLayout DecideLayout(const ArrayView& array, const Settings& settings, int64_t at_hand) {
  if (array.shape.empty() || array.shape.size() > 4) {
    RejectShape(array, "is neither a maze nor a stack of mazes");
  }
  const int64_t sample = std::min(at_hand, SampleSize(array.shape));
  const bool maze_hard = LooksLikeMazeHard(array, std::min(sample, kSampleElements), settings);
  ArrayLayout layout;
  FindAxes(array, settings, sample, maze_hard, layout);
  if (layout.rows == 0 || layout.cols == 0) RejectShape(array, "has no cells");
  if (layout.rows * layout.cols > settings.limits.cells) {
    throw LimitReached(Cat("a maze of ", layout.rows, "x", layout.cols, " has more than ",
                           settings.limits.cells, " cells; --max-cells raises the limit"));
  }

  if (layout.kind == ArrayLayout::Kind::kValues) {
    layout.roles = ChooseRoles(array, std::min(sample, kSampleElements), maze_hard, settings);
    layout.convention = layout.roles.Describe();
  } else if (layout.kind == ArrayLayout::Kind::kLinks) {
    layout.convention = "links down and right, in cells";
  } else {
    const int64_t pictures = layout.maze_axis < 0 ? 0 : sample / (3 * layout.rows * layout.cols);
    for (int64_t i = 0; i < pictures; ++i) {
      if (IsTiled(MazeAt(array, layout, i))) layout.kind = ArrayLayout::Kind::kTiles;
    }
    layout.convention =
        Cat(ColourRules(settings).Describe(),
            layout.kind == ArrayLayout::Kind::kTiles ? ", in tiles" : ", in pixels");
  }
  return layout;
}

MazeView MazeAt(const ArrayView& array, const ArrayLayout& layout, int64_t index) {
  const auto stride = [&](int axis) { return axis < 0 ? 0 : array.strides[axis]; };
  const int64_t col_stride = stride(layout.col_axis);
  return {.data = array.data + index * stride(layout.maze_axis),
          .type = array.type,
          .rows = layout.rows,
          .cols = layout.cols,
          .row_stride = layout.row_axis < 0 ? layout.cols * col_stride : stride(layout.row_axis),
          .col_stride = col_stride,
          .channel_stride = stride(layout.channel_axis)};
}

bool IsTiled(const MazeView& picture) {
  constexpr int64_t kFrame = ArrayLayout::kTileFrame;
  if (std::min(picture.rows, picture.cols) <= 2 * kFrame) return false;
  if (picture.rows % 2 != 0 || picture.cols % 2 != 0) return false;
  const auto inside = [](int64_t at, int64_t side) { return at >= kFrame && at < side - kFrame; };
  bool has_colour = false;
  for (int64_t channel = 0; channel < 3; ++channel) {
    for (int64_t row = 0; row < picture.rows; ++row) {
      for (int64_t col = 0; col < picture.cols; ++col) {
        const double value = ReadNumber(picture.type, picture.At(row, col, channel));
        // Tiles begin at odd pixels.
        const double expected =
            inside(row, picture.rows) && inside(col, picture.cols)
                ? ReadNumber(picture.type, picture.At((row - 1) | 1, (col - 1) | 1, channel))
                : 0;
        if (value != expected) return false;
        has_colour |= value != 0;
      }
    }
  }
  return has_colour;
}

}  // namespace bitmaze
