#include "engine/answers/maze_hash.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <string_view>
#include <type_traits>

#include "engine/search/transpose.h"

namespace bitmaze {
namespace {

static_assert(std::endian::native == std::endian::little, "words are hashed as they lie in memory");

constexpr uint64_t BitsBackwards(uint64_t word) {
  word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
  word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
  word = (word >> 4 & 0x0f0f0f0f0f0f0f0f) | (word & 0x0f0f0f0f0f0f0f0f) << 4;
  return __builtin_bswap64(word);
}
static_assert(BitsBackwards(0b1101) == uint64_t{0b1011} << 60);

// Column c becomes column cols - 1 - c.
void MirrorRow(const uint64_t* row, int64_t cols, uint64_t* out) {
  const int64_t stride = WordsPerRow(cols);
  const int64_t padding = 64 * stride - cols;
  for (int64_t word = 0; word < stride; ++word) {
    uint64_t bits = row[stride - 1 - word] << padding;
    if (padding > 0 && word + 1 < stride) bits |= row[stride - 2 - word] >> (64 - padding);
    out[word] = BitsBackwards(bits);
  }
}

}  // namespace

HashDigits DigitsOf(MazeHash hash) {
  constexpr std::string_view kHex = "0123456789abcdef";
  HashDigits digits;
  for (int i = 0; i < 16; ++i) {
    digits[i] = kHex[(hash.high >> (60 - 4 * i)) & 15];
    digits[16 + i] = kHex[(hash.low >> (60 - 4 * i)) & 15];
  }
  return digits;
}

template <class Mark>
void MazeHasher::AppendMarks(std::span<const Mark> marks, const Grid& image, Symmetry symmetry) {
  constexpr bool kLettered = std::is_same_v<Mark, Lettered>;
  marks_.clear();
  for (const Mark& mark : marks) {
    Lettered at;
    if constexpr (kLettered) {
      at = mark;
    } else {
      at.cell = mark;
    }
    if (symmetry.transpose) std::swap(at.cell.row, at.cell.col);
    if (symmetry.mirror) at.cell.col = image.cols - 1 - at.cell.col;
    if (symmetry.flip) at.cell.row = image.rows - 1 - at.cell.row;
    marks_.push_back({at.cell.row, at.cell.col, at.letter});
  }
  std::sort(marks_.begin(), marks_.end());
  words_.push_back(marks_.size());
  for (const auto& mark : marks_) {
    words_.insert(words_.end(), mark.begin(), mark.begin() + (kLettered ? 3 : 2));
  }
}

MazeHash MazeHasher::HashImage(const Grid& image, const Query* query, Symmetry symmetry) {
  const int64_t stride = image.stride();
  words_.resize(2 + image.word_count());
  words_[0] = image.rows;
  words_[1] = image.cols;
  for (int64_t row = 0; row < image.rows; ++row) {
    const uint64_t* const from = image.Row(symmetry.flip ? image.rows - 1 - row : row);
    uint64_t* const to = &words_[2 + row * stride];
    if (symmetry.mirror) {
      MirrorRow(from, image.cols, to);
    } else {
      for (int64_t word = 0; word < stride; ++word) to[word] = from[word];
    }
  }
  if (query != nullptr) {
    AppendMarks(query->starts, image, symmetry);
    AppendMarks(query->goals, image, symmetry);
    AppendMarks(query->levers, image, symmetry);
    AppendMarks(query->keys, image, symmetry);
    AppendMarks(query->doors, image, symmetry);
  }
  const XXH128_hash_t hash = XXH3_128bits(words_.data(), words_.size() * sizeof(uint64_t));
  return {hash.high64, hash.low64};
}

// Each strip of 64 columns becomes as many rows.
Grid MazeHasher::Transpose(const Grid& grid) {
  strip_.resize(grid.rows);
  transposed_.clear();
  for (int64_t word = 0; word < grid.stride(); ++word) {
    for (int64_t row = 0; row < grid.rows; ++row) strip_[row] = grid.Row(row)[word];
    const Grid strip = {strip_.data(), grid.rows, std::min<int64_t>(64, grid.cols - 64 * word)};
    const Grid rows = Transposed({strip, {}, {}}, turned_strip_).grid;
    transposed_.insert(transposed_.end(), rows.words, rows.words + rows.word_count());
  }
  return {transposed_.data(), grid.cols, grid.rows};
}

MazeHash MazeHasher::Hash(const Grid& grid, const Query& query, HashKind kind) {
  const Query* const marks = kind.with_marks ? &query : nullptr;
  MazeHash least = HashImage(grid, marks, {});
  if (!kind.symmetric) return least;
  const Grid transposed = Transpose(grid);
  for (int bits = 1; bits < 8; ++bits) {
    const Symmetry symmetry = {(bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0};
    least = std::min(least, HashImage(symmetry.transpose ? transposed : grid, marks, symmetry));
  }
  return least;
}

}  // namespace bitmaze
