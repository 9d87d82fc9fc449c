#include "io/formats/numpy/array_maze.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr int64_t kWordsAtOnce = 64;

// The 64 bits from bit `at` on. The word after the one that holds it must exist.
uint64_t BitsFrom(const uint64_t* bits, int64_t at) {
  const uint64_t* const word = bits + (at >> 6);
  return word[0] >> (at & 63) | word[1] << 1 << (~at & 63);
}

uint64_t* NewWalls(int64_t rows, int64_t cols, int32_t scale, RecordBuilder& builder) {
  uint64_t* const words = builder.NewGrid(rows, cols, scale);
  if (words != nullptr) std::fill_n(words, rows * WordsPerRow(cols), 0);
  return words;
}

std::string ValueAt(double value, Cell cell) {
  return Cat("the value ", value, " at row ", cell.row, ", column ", cell.col);
}

// A picture's channels run from 0 to 1, unless one of them passes 1.
double FullBrightness(const MazeView& picture, int64_t first, int64_t step) {
  for (int64_t row = first; row < picture.rows; row += step) {
    for (int64_t col = first; col < picture.cols; col += step) {
      for (int64_t channel = 0; channel < 3; ++channel) {
        if (ReadNumber(picture.type, picture.At(row, col, channel)) > 1) return 255;
      }
    }
  }
  return 1;
}

void DecodeColours(const MazeView& picture, bool tiled, RecordBuilder& builder) {
  if (tiled && !IsTiled(picture)) {
    return builder.Fail("unlike others in the array, it is not 2x2 tiles inside a black frame");
  }
  const int64_t first = tiled ? ArrayLayout::kTileFrame : 0;
  const int64_t step = tiled ? 2 : 1;
  const int64_t rows = (picture.rows - 2 * first) / step;
  const int64_t cols = (picture.cols - 2 * first) / step;
  uint64_t* const words = NewWalls(rows, cols, 1, builder);
  if (words == nullptr) return;
  const double full = FullBrightness(picture, first, step);
  Marks marks(builder);
  const ColourRules colours(builder.settings());
  for (Cell cell; cell.row < rows; ++cell.row) {
    for (cell.col = 0; cell.col < cols; ++cell.col) {
      std::array<int, 3> levels = {};
      for (int64_t channel = 0; channel < 3; ++channel) {
        const double value = ReadNumber(
            picture.type, picture.At(first + step * cell.row, first + step * cell.col, channel));
        if (std::isnan(value) || value < 0 || value > full) {
          return builder.Fail(Cat(ValueAt(value, cell), " is not a colour from 0 to 1 or to 255"));
        }
        levels[channel] = static_cast<int>(value * (255 / full));
      }
      const Colour colour = {levels[0], levels[1], levels[2]};
      const std::optional<Symbol::Role> role = colours.RoleOf(colour);
      if (!role) return RejectColour(colour, cell, builder);
      if (role != Symbol::Role::kWall) SetBit(words + cell.row * WordsPerRow(cols), cell.col);
      if (role > Symbol::Role::kWall) marks.Add(*role, cell);
    }
  }
  builder.SetMedium(tiled ? Medium::kTiles : Medium::kPixels);
}

}  // namespace

void DecodeMaze(const ArrayLayout& layout, const MazeView& maze, RecordBuilder& builder) {
  if (layout.kind == ArrayLayout::Kind::kLinks) return DecodeLinks(maze, builder);
  if (layout.kind != ArrayLayout::Kind::kValues) {
    return DecodeColours(maze, layout.kind == ArrayLayout::Kind::kTiles, builder);
  }
  ValueRows rows(layout, maze.type, builder);
  if (maze.row_stride == maze.cols * maze.col_stride) {
    return rows.Add(maze.data, maze.col_stride, maze.rows * maze.cols);
  }
  for (int64_t row = 0; row < maze.rows; ++row)
    rows.Add(maze.At(row, 0), maze.col_stride, maze.cols);
}

void DecodeLinks(const MazeView& maze, RecordBuilder& builder) {
  uint64_t* const words = NewWalls(2 * maze.rows + 1, 2 * maze.cols + 1, 2, builder);
  if (words == nullptr) return;
  const int64_t stride = WordsPerRow(2 * maze.cols + 1);
  for (Cell cell; cell.row < maze.rows; ++cell.row) {
    uint64_t* const row = words + (2 * cell.row + 1) * stride;
    for (cell.col = 0; cell.col < maze.cols; ++cell.col) {
      const uint64_t down = *maze.At(cell.row, cell.col, 0) != 0 ? 1 : 0;
      const uint64_t right = *maze.At(cell.row, cell.col, 1) != 0 ? 1 : 0;
      if ((cell.row == maze.rows - 1 && down != 0) || (cell.col == maze.cols - 1 && right != 0)) {
        return builder.Fail(
            Cat("the link at row ", cell.row, ", column ", cell.col, " leads out of the grid"));
      }
      const int64_t col = 2 * cell.col + 1;
      SetBit(row, col);
      row[(col + 1) >> 6] |= right << ((col + 1) & 63);
      row[stride + (col >> 6)] |= down << (col & 63);
    }
  }
}

ValueRows::ValueRows(const ArrayLayout& layout, ElementType type, RecordBuilder& builder)
    : layout_(layout),
      type_(type),
      builder_(builder),
      marks_(builder),
      word_(builder.NewGrid(layout.rows, layout.cols)) {
  if (layout.roles.wall_assumed) builder.SetWallDigitAssumed();
}

void ValueRows::Add(const char* first, int64_t stride, int64_t count) {
  std::array<uint64_t, kWordsAtOnce + 1> open;
  std::array<uint64_t, kWordsAtOnce> other;
  for (int64_t done = 0; done < count && !builder_.failed(); done += 64 * kWordsAtOnce) {
    const char* const elements = first + done * stride;
    const int64_t size = std::min(count - done, 64 * kWordsAtOnce);
    const int64_t words = WordsPerRow(size);
    if (layout_.roles.patterns) {
      MatchElements(elements, stride, size, *layout_.roles.patterns, open.data(), other.data());
    } else {
      open.fill(0);
      other.fill(~uint64_t{0});
      other[words - 1] >>= -size & 63;
    }
    open[words] = 0;
    for (int64_t word = 0; word < words; ++word) {
      for (uint64_t left = other[word]; left != 0; left &= left - 1) {
        const int64_t at = 64 * word + std::countr_zero(left);
        if (Resolve(elements + at * stride, position_ + at)) SetBit(open.data(), at);
      }
    }
    Deposit(open.data(), size);
    position_ += size;
  }
  if (layout_.roles.maze_hard && position_ == layout_.rows * layout_.cols) CheckMazeHardEnds();
}

// Small whole numbers may be costs, so they are Maze-Hard's only in a maze that has its two ends.
// A single cell cannot show both.
void ValueRows::CheckMazeHardEnds() {
  const Settings& settings = builder_.settings();
  if (position_ == 1) return;
  builder_.ForbidCorners();
  const size_t most = settings.nearest.value_or(false) || settings.all_goals ? SIZE_MAX : 1;
  const auto [fewer, more] = std::minmax({builder_.start_count(), builder_.goal_count()});
  if (settings.wall || settings.open || (fewer > 0 && more <= most)) return;
  builder_.Fail(Cat("the values look like Maze-Hard's (", layout_.convention,
                    "), but the maze has ", builder_.start_count(), " starts and ",
                    builder_.goal_count(),
                    " goals; --wall, --open, --start and --goal say what the values mean"));
}

// Whether an unusual element is open.
bool ValueRows::Resolve(const char* element, int64_t position) {
  const double value = ReadNumber(type_, element);
  const std::optional<Symbol::Role> role = layout_.roles.Of(value);
  if (role == Symbol::Role::kOpen || role == Symbol::Role::kWall)
    return role == Symbol::Role::kOpen;
  const Cell cell = {position / layout_.cols, position % layout_.cols};
  if (role) {
    marks_.Add(*role, cell);
  } else if (!builder_.failed()) {
    builder_.Fail(
        Cat(ValueAt(value, cell), " is outside the convention (", layout_.convention,
            "); name the wall's value, such as --wall 0, or marks with --start and --goal"));
  }
  return true;
}

// Cuts a run of bits into rows, each of which begins a new word.
void ValueRows::Deposit(const uint64_t* bits, int64_t count) {
  const int64_t cols = layout_.cols;
  uint64_t* word = word_;
  int64_t col = col_;
  int64_t at = 0;
  if (cols <= 64 && col == 0) {
    const uint64_t mask = ~uint64_t{0} >> (64 - cols);
    for (; at + cols <= count; at += cols) *word++ = BitsFrom(bits, at) & mask;
  }
  while (at < count) {
    const int64_t shift = col & 63;
    const int64_t size = std::min({count - at, cols - col, 64 - shift});
    const uint64_t piece = BitsFrom(bits, at) & ~uint64_t{0} >> (64 - size);
    *word = shift == 0 ? piece : *word | piece << shift;
    at += size;
    col = col + size == cols ? 0 : col + size;
    if ((col & 63) == 0) ++word;
  }
  word_ = word;
  col_ = col;
}

}  // namespace bitmaze
