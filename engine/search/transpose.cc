#include "engine/search/transpose.h"

#include <algorithm>
#include <array>

namespace bitmaze {
namespace {

// Transposes squares of kSide bits that lie side by side in the words, by swapping ever smaller
// blocks across the diagonal.
template <int kSide, int kBlock = kSide / 2>
void TransposeSquares(std::array<uint64_t, kSide>& words) {
  constexpr uint64_t kLowBlocks = UINT64_MAX / ((uint64_t{1} << kBlock) + 1);
  for (int first = 0; first < kSide; first += 2 * kBlock) {
    for (int i = first; i < first + kBlock; ++i) {
      const uint64_t moved = (words[i] >> kBlock ^ words[i + kBlock]) & kLowBlocks;
      words[i] ^= moved << kBlock;
      words[i + kBlock] ^= moved;
    }
  }
  if constexpr (kBlock > 1) TransposeSquares<kSide, kBlock / 2>(words);
}

template <int kSide>
void TransposeRows(const Grid grid, uint64_t* out) {
  const int64_t stride = WordsPerRow(grid.rows);
  std::array<uint64_t, 64> last{};
  std::copy(grid.words + 64 * (stride - 1), grid.words + grid.rows, last.begin());
  for (int64_t word = 0; word < stride; ++word) {
    const uint64_t* const rows = word + 1 < stride ? grid.words + 64 * word : last.data();
    std::array<uint64_t, kSide> squares{};
    for (int first = 0; first < 64; first += kSide) {
      for (int i = 0; i < kSide; ++i) squares[i] |= rows[first + i] << first;
    }
    TransposeSquares<kSide>(squares);
    for (int64_t col = 0; col < grid.cols; ++col) out[col * stride + word] = squares[col];
  }
}

}  // namespace

Task Transposed(const Task& task, Scratch<uint64_t>& scratch) {
  constexpr int64_t kSlack = 8;  // Words that may be read round a grid.
  const Grid& grid = task.grid;
  uint64_t* const words = scratch.Reserve(grid.cols * WordsPerRow(grid.rows) + 2 * kSlack) + kSlack;
  if (grid.cols <= 16) {
    TransposeRows<16>(grid, words);
  } else if (grid.cols <= 32) {
    TransposeRows<32>(grid, words);
  } else {
    TransposeRows<kWidestToTranspose>(grid, words);
  }
  const auto turned = [](Cell cell) { return Cell{cell.col, cell.row}; };
  return {{words, grid.cols, grid.rows}, turned(task.start), turned(task.goal), turned(task.lever)};
}

}  // namespace bitmaze
