// A queue over a byte grid with a border of walls. Every neighbour is stored, and the tail moves
// on by its byte: 1 if it is open and unseen. So no branch depends on the maze.

#include <array>
#include <cstring>

#include "engine/search/kernel.h"
#include "engine/search/scratch.h"

namespace bitmaze {
namespace {

constexpr auto kBytesOfBits = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (int bits = 0; bits < 256; ++bits) {
    for (int i = 0; i < 8; ++i) table[bits][i] = (bits >> i) & 1;
  }
  return table;
}();

constexpr int64_t PaddedCells(const Grid& grid) { return (grid.rows + 2) * (grid.cols + 1); }

class BranchlessSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    const int64_t stride = grid.cols + 1;
    uint8_t* const unseen = Unpack(grid);
    uint32_t* const queue = queue_.Reserve(grid.cells() + 1);
    const int64_t goal = (to.row + 1) * stride + to.col;
    queue[0] = static_cast<uint32_t>((from.row + 1) * stride + from.col);
    unseen[queue[0]] = 0;

    int64_t head = 0;
    int64_t tail = 1;
    int64_t depth = 0;
    for (; head < tail; ++depth) {
      for (const int64_t level_end = tail; head < level_end;) {
        const int64_t cell = queue[head++];
        if (cell == goal) {
          meter.Add({.rounds = depth, .cells = head});
          return depth;
        }
        for (const int64_t next : {cell + 1, cell - 1, cell + stride, cell - stride}) {
          queue[tail] = static_cast<uint32_t>(next);
          tail += unseen[next];
          unseen[next] = 0;
        }
      }
    }
    meter.Add({.rounds = depth, .cells = head});
    return kNoRoute;
  }

 private:
  uint8_t* Unpack(const Grid grid) {
    const int64_t stride = grid.cols + 1;
    uint8_t* const bytes = bytes_.Reserve(PaddedCells(grid) + 8);
    std::memset(bytes, 0, stride);
    uint8_t* out = bytes + stride;
    for (int64_t row = 0; row < grid.rows; ++row, out += stride) {
      const auto* const bits = reinterpret_cast<const uint8_t*>(grid.Row(row));
      for (int64_t i = 0; 8 * i < grid.cols; ++i) {
        std::memcpy(out + 8 * i, kBytesOfBits[bits[i]].data(), 8);
      }
      out[grid.cols] = 0;
    }
    std::memset(out, 0, stride);
    return bytes;
  }

  Scratch<uint8_t> bytes_;
  Scratch<uint32_t> queue_;
};

}  // namespace

Kernel BranchlessKernel() {
  return {.name = "branchless",
          .summary = "a tuned queue on a byte grid: the baseline",
          .accepts_text = "up to 2^32 cells, counting a border",
          .accepts = [](const Task& task) { return PaddedCells(task.grid) <= int64_t{1} << 32; },
          .scratch_bytes = [](const Task& task) { return 5 * PaddedCells(task.grid); },
          .make = MakeSearch<BranchlessSearch>};
}

}  // namespace bitmaze
