#include "io/formats/numpy/array_layout.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/images/pixels.h"

namespace bitmaze {
namespace {

constexpr int64_t kSampleElements = 1 << 14;

using DigitSet = uint32_t;  // Bit d stands for the digit d.

// Symbols that are not digits are meant for text.
DigitSet DigitsIn(const std::optional<std::string>& symbols) {
  DigitSet digits = 0;
  for (const char symbol : symbols.value_or("")) {
    if (symbol >= '0' && symbol <= '9') digits |= 1U << (symbol - '0');
  }
  return digits;
}

// Goes by the majority, so that a stray value is an error in its own maze and changes no other.
bool LooksLikeMazeHard(const ArrayView& array, int64_t sample, const Settings& settings) {
  const DigitSet named = DigitsIn(settings.wall) | DigitsIn(settings.open);
  if ((named & 1) != 0) return false;
  const DigitSet neutral =
      1U << 1 | DigitsIn(settings.start) | DigitsIn(settings.goal) | DigitsIn(settings.lever);
  int64_t votes = 0;
  bool has_end = false;
  for (int64_t i = 0; i < sample; ++i) {
    const double value = ReadNumber(array.type, array.Element(i));
    const int digit = value >= 0 && value <= 9 ? static_cast<int>(value) : 10;
    if ((neutral >> digit & 1) == 0) votes += digit >= 2 && digit <= 5 ? 1 : -1;
    has_end |= value == 3 || value == 4;
    if (votes < -kSampleElements / 16) break;
  }
  return votes > 0 && (has_end || named == 0);
}

std::optional<ElementPatterns> UsualPatterns(const ValueRoles& roles, ElementType type) {
  // Under Maze-Hard, 0 is only padding.
  const auto* const from = roles.digits.begin() + (roles.maze_hard ? 1 : 0);
  const auto* const open = std::find(from, roles.digits.end(), Symbol::Role::kOpen);
  const auto* const wall = std::find(from, roles.digits.end(), Symbol::Role::kWall);
  if (type.size > 8 || open == roles.digits.end() || wall == roles.digits.end())
    return std::nullopt;
  return ElementPatterns{type.size,
                         BitsOfDigit(type, static_cast<int>(open - roles.digits.begin())),
                         BitsOfDigit(type, static_cast<int>(wall - roles.digits.begin()))};
}

ValueRoles ChooseRoles(const Settings& settings, bool maze_hard, ElementType type) {
  using Role = Symbol::Role;
  const DigitSet wall = DigitsIn(settings.wall);
  const DigitSet open = DigitsIn(settings.open);
  ValueRoles roles;
  roles.maze_hard = maze_hard;
  roles.wall_assumed = !maze_hard && (wall | open) == 0;
  const auto assign = [&](DigitSet digits, Role role) {
    for (size_t digit = 0; digit < roles.digits.size(); ++digit) {
      if ((digits >> digit & 1) != 0) roles.digits[digit] = role;
    }
  };
  if ((wall | open) == 0) {
    assign(1 << 1, Role::kWall);
    assign(maze_hard ? 1 << 2 : 1 << 0, Role::kOpen);
  } else if (wall == 0 || open == 0) {
    const Role rest = wall == 0 ? Role::kWall : Role::kOpen;
    assign(maze_hard ? ~1U : ~0U, rest);
    // "Zero, and all the rest" also reads 0/255. Anything else could be a mistaken `--wall 255`.
    if ((wall | open) == 1) roles.larger = rest;
  }
  if (maze_hard) {
    if (DigitsIn(settings.start) == 0) assign(1 << 3, Role::kStart);
    if (DigitsIn(settings.goal) == 0) assign(1 << 4, Role::kGoal);
    assign(1 << 5, Role::kPainted);
  }
  assign(wall, Role::kWall);
  assign(open, Role::kOpen);
  assign(DigitsIn(settings.start), Role::kStart);
  assign(DigitsIn(settings.goal), Role::kGoal);
  assign(DigitsIn(settings.lever), Role::kLever);
  assign(DigitsIn(settings.painted), Role::kPainted);
  roles.patterns = UsualPatterns(roles, type);
  return roles;
}

std::string DescribeRoles(const ValueRoles& roles) {
  constexpr std::array<const char*, 5> kNames = {"open", "wall", "start", "goal", "lever"};
  std::vector<std::string> parts;
  for (size_t digit = 0; digit < roles.digits.size(); ++digit) {
    const std::optional<Symbol::Role> role = roles.digits[digit];
    if (!role || *role > Symbol::Role::kLever) continue;
    const bool is_rest = std::count(roles.digits.begin(), roles.digits.end(), role) > 4;
    if (is_rest && digit > (roles.maze_hard ? 2U : 1U)) continue;
    parts.push_back(Cat(digit, " ", kNames[static_cast<size_t>(*role)]));
  }
  return absl::StrJoin(parts, ", ");
}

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

std::optional<Symbol::Role> ValueRoles::Of(double value) const {
  if (value >= 0 && value <= 9) {
    const auto digit = static_cast<int>(value);
    return digit == value ? digits[digit] : std::nullopt;
  }
  return value > 9 && std::isfinite(value) && value == std::floor(value) ? larger : std::nullopt;
}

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
    layout.roles = ChooseRoles(settings, maze_hard, array.type);
    layout.convention = DescribeRoles(layout.roles);
  } else if (layout.kind == ArrayLayout::Kind::kLinks) {
    layout.convention = "links down and right, in cells";
  } else {
    const int64_t pictures = layout.maze_axis < 0 ? 0 : sample / (3 * layout.rows * layout.cols);
    for (int64_t i = 0; i < pictures; ++i) {
      if (IsTiled(MazeAt(array, layout, i))) layout.kind = ArrayLayout::Kind::kTiles;
    }
    layout.convention =
        Cat(ColourConvention(settings.red_starts),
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
