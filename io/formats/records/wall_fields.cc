#include "io/formats/records/wall_fields.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "io/formats/json/framing.h"
#include "io/formats/records/cell_text.h"
#include "io/formats/records/statements.h"
#include "io/read/alphabet.h"
#include "io/read/walled_cells.h"

namespace bitmaze {
namespace {

// 0 for any other key. "wall" may stand before or after the side.
int SideNamed(std::string_view key) {
  using Side = std::pair<std::string_view, int>;
  constexpr int kNorth = WalledCells::kNorth, kSouth = WalledCells::kSouth;
  constexpr int kWest = WalledCells::kWest, kEast = WalledCells::kEast;
  constexpr Side kSides[] = {
      {"north", kNorth}, {"n", kNorth},      {"top", kNorth},  {"up", kNorth},  {"south", kSouth},
      {"s", kSouth},     {"bottom", kSouth}, {"down", kSouth}, {"west", kWest}, {"w", kWest},
      {"left", kWest},   {"east", kEast},    {"e", kEast},     {"right", kEast}};
  const std::string word =
      absl::StrReplaceAll(absl::AsciiStrToLower(ToAbsl(key)), {{"wall", ""}, {"_", ""}});
  const Side* const side = std::ranges::find(kSides, word, &Side::first);
  return side == std::end(kSides) ? 0 : side->second;
}

struct SideFlags {
  int given = 0;
  int walls = 0;
};

// The sides may be in an object of their own, such as "walls".
void AddSideFlags(Window& text, size_t at, Cell cell, SideFlags& flags, RecordBuilder& builder) {
  for (Items members(text, at); members.Next() && members.IsWhole() && !members.key().empty();) {
    const std::string_view key = members.key().substr(1, members.key().size() - 2);
    const std::string_view value = members.value();
    const std::optional<double> number = CellNumber(value);
    if (const int side = SideNamed(key); side != 0 && (number == 0 || number == 1)) {
      flags.given |= side;
      flags.walls |= number == 1 ? side : 0;
    } else if (key == "walls" && value.starts_with('{') && flags.given == 0) {
      AddSideFlags(text, members.start(), cell, flags, builder);
    } else if (number == 1 && !IsDigit(value[0]) && key != "visited") {
      builder.RuleOutCorners(
          Cat("\"", key, "\" of the cell ", cell.row, ",", cell.col, " may give an end"));
    }
  }
}

}  // namespace

bool HoldsSideFlags(std::string_view value) {
  Window text(value);
  return OpeningAt(text, 0) == Opening{2, Opening::Core::kObject};
}

void ReadSideFlags(std::string_view rows, RecordBuilder& builder) {
  Window text(rows);
  std::vector<uint8_t> walls;
  Shape shape;
  for (Items row(text, 0); row.Next() && row.IsWhole(); ++shape.rows) {
    int64_t col = 0;
    for (Items cell(text, row.start()); cell.Next() && cell.IsWhole(); ++col) {
      SideFlags flags;
      AddSideFlags(text, cell.start(), {shape.rows, col}, flags, builder);
      if (flags.given != WalledCells::kAllWalls) {
        return builder.Fail(
            Cat("the cell at row ", shape.rows, ", column ", col,
                " is an object, but not one with true or false for north, south, east and west"));
      }
      walls.push_back(static_cast<uint8_t>(flags.walls));
    }
    if (shape.rows > 0 && col != shape.cols)
      return builder.Fail(Cat("row ", shape.rows, " has ", col, " cells, expected ", shape.cols));
    shape.cols = col;
  }
  WalledCells maze(shape.rows, shape.cols, builder);
  if (builder.failed()) return;
  const auto walls_at = [&](Cell cell) { return walls[cell.row * shape.cols + cell.col]; };
  maze.OpenByBits(walls_at, builder);
  // Only a closed border shows that true is a wall.
  int64_t gaps = 0;
  for (int64_t col = 0; col < shape.cols; ++col) {
    gaps += ((walls_at({0, col}) & WalledCells::kNorth) == 0) +
            ((walls_at({shape.rows - 1, col}) & WalledCells::kSouth) == 0);
  }
  for (int64_t row = 0; row < shape.rows; ++row) {
    gaps += ((walls_at({row, 0}) & WalledCells::kWest) == 0) +
            ((walls_at({row, shape.cols - 1}) & WalledCells::kEast) == 0);
  }
  if (gaps > shape.rows + shape.cols)
    builder.Fail("most of the border has no wall, so true may mean a passage; it must mean a wall");
  if (gaps > 0) builder.RuleOutCorners("the gaps in the border may be the ends");
}

bool ListsWallCells(const Field& field) {
  const std::string key =
      absl::StrReplaceAll(absl::AsciiStrToLower(ToAbsl(field.key)), {{"_", ""}, {"cells", ""}});
  Window text(field.text);
  return (key == "walls" || key == "wall" || key == "obstacles" || key == "blocked") &&
         text[0] == '[' && OpeningAt(text, 0).lists <= 2 &&
         (field.text == "[]" || !PairsIn(field.text).empty());
}

void ReadWallCells(const Field& walls, Fields fields, RecordBuilder& builder) {
  const Settings& settings = builder.settings();
  const std::string key = Cat("\"", walls.key, "\"");
  const std::optional<Shape> shape = StatedShape(fields, settings);
  if (!shape)
    return builder.Fail(Cat(key, " lists cells, but the record has no size; give --shape R,C"));
  uint64_t* const words = builder.NewGrid(shape->rows, shape->cols);
  if (words == nullptr) return;
  const Grid& grid = builder.grid();
  std::fill_n(words, grid.word_count(), ~uint64_t{0});
  for (int64_t row = 1; row <= grid.rows; ++row) words[row * grid.stride() - 1] >>= -grid.cols & 63;

  const NumberPairs pairs = PairsIn(walls.text);
  bool fits_swapped =
      !pairs.empty() && !settings.cells && pairs[0].names == NumberPair::Names::kNone;
  bool are_bits = grid.cols == 2 && std::ssize(pairs) == grid.rows && fits_swapped;
  for (const NumberPair& pair : pairs) {
    const Cell cell = CellOfPair(pair, settings);
    if (!grid.Contains(cell) || (pair.names == NumberPair::Names::kXy && !settings.cells)) {
      return builder.Fail(Cat(key, " has the cell ", pair.first, ",", pair.second, ", for ",
                              grid.rows, " rows and ", grid.cols,
                              " columns; say how the input writes a cell with --cells"));
    }
    ClearBit(words + cell.row * grid.stride(), cell.col);
    fits_swapped &= grid.Contains({cell.col, cell.row});
    are_bits &= cell.row <= 1;
  }
  if (are_bits)
    builder.Fail(
        Cat(key, " may be a grid or a list of cells; say --field ", walls.key, " or --cells rc0"));
  // In a square, the other reading only mirrors the maze.
  if (fits_swapped && grid.rows != grid.cols) {
    builder.Fail(Cat("the cells of ", key,
                     " may have the row or the column first; say --cells rc0 or --cells xy0"));
  }
}

}  // namespace bitmaze
