// A sparse bitset frontier: a level visits only the 8x8 tiles that hold some of it.
//
// A tile is one word, and byte r of it is row r. `entering` collects, for each tile, the cells
// that the next level takes; a tile joins the next list when it gets its first.

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

class TileSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    constexpr uint64_t kFirstColumn = 0x0101010101010101;
    constexpr uint64_t kLastColumn = kFirstColumn << 7;
    Load(grid);
    next_.clear();
    Enter(IndexOf(from), BitOf(from));
    for (int64_t depth = 0; !next_.empty(); ++depth) {
      if ((tiles_[IndexOf(to)].entering & BitOf(to)) != 0) return depth;
      level_.clear();
      for (const int64_t index : next_) {
        level_.emplace_back(index, std::exchange(tiles_[index].entering, 0));
      }
      next_.clear();
      meter.Add({.rounds = 1, .words = std::ssize(level_)});
      for (const auto& [index, cells] : level_) {
        Enter(index,
              cells << 8 | cells >> 8 | (cells & ~kLastColumn) << 1 | (cells & ~kFirstColumn) >> 1);
        Enter(index + 1, (cells & kLastColumn) >> 7);
        Enter(index - 1, (cells & kFirstColumn) << 7);
        Enter(index + pitch_, cells >> 56);
        Enter(index - pitch_, cells << 56);
      }
    }
    return kNoRoute;
  }

  // With a tile of wall after each row of tiles, and a row of them above and below.
  static int64_t Pitch(const Grid& grid) { return (grid.cols + 7) / 8 + 1; }
  static int64_t TileCount(const Grid& grid) { return ((grid.rows + 7) / 8 + 2) * Pitch(grid); }

 private:
  struct Tile {
    uint64_t unseen = 0;
    uint64_t entering = 0;
  };

  int64_t IndexOf(Cell cell) const { return (cell.row / 8 + 1) * pitch_ + cell.col / 8; }
  static uint64_t BitOf(Cell cell) { return uint64_t{1} << (cell.row % 8 * 8 + cell.col % 8); }

  void Load(const Grid& grid) {
    pitch_ = Pitch(grid);
    tiles_.assign(TileCount(grid), {});
    for (int64_t row = 0; row < grid.rows; ++row) {
      const auto* const bytes = reinterpret_cast<const uint8_t*>(grid.Row(row));
      Tile* const tiles = &tiles_[IndexOf({row, 0})];
      for (int64_t i = 0; i < pitch_ - 1; ++i) tiles[i].unseen |= uint64_t{bytes[i]} << row % 8 * 8;
    }
  }

  void Enter(int64_t index, uint64_t cells) {
    Tile& tile = tiles_[index];
    cells &= tile.unseen;
    if (cells == 0) return;
    if (tile.entering == 0) next_.push_back(index);
    tile.entering |= cells;
    tile.unseen ^= cells;
  }

  int64_t pitch_ = 0;
  std::vector<Tile> tiles_;
  std::vector<std::pair<int64_t, uint64_t>> level_;
  std::vector<int64_t> next_;
};

}  // namespace

Kernel TilesKernel() {
  return {.name = "tiles",
          .summary = "a sparse bitset frontier on 8x8 tiles",
          .scratch_bytes = [](const Task& task) { return 16 * TileSearch::TileCount(task.grid); },
          .make = MakeSearch<TileSearch>};
}

}  // namespace bitmaze
