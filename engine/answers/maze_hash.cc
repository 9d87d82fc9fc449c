#include "engine/answers/maze_hash.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <string_view>
#include <type_traits>

namespace bitmaze {

static_assert(std::endian::native == std::endian::little, "words are hashed as they lie in memory");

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

HashDigits MazeHasher::HashImage(const Grid& image, const Query& query, Symmetry symmetry) {
  const int64_t stride = image.stride();
  words_.resize(2 + image.word_count());
  words_[0] = image.rows;
  words_[1] = image.cols;
  for (int64_t row = 0; row < image.rows; ++row) {
    const uint64_t* const from = image.Row(symmetry.flip ? image.rows - 1 - row : row);
    for (int64_t word = 0; word < stride; ++word) words_[2 + row * stride + word] = from[word];
  }
  AppendMarks(query.starts, image, symmetry);
  AppendMarks(query.goals, image, symmetry);
  AppendMarks(query.levers, image, symmetry);
  AppendMarks(query.keys, image, symmetry);
  AppendMarks(query.doors, image, symmetry);

  const XXH128_hash_t hash = XXH3_128bits(words_.data(), words_.size() * sizeof(uint64_t));
  constexpr std::string_view kHex = "0123456789abcdef";
  HashDigits digits;
  for (int i = 0; i < 16; ++i) {
    digits[i] = kHex[(hash.high64 >> (60 - 4 * i)) & 15];
    digits[16 + i] = kHex[(hash.low64 >> (60 - 4 * i)) & 15];
  }
  return digits;
}

HashDigits MazeHasher::Hash(const Grid& grid, const Query& query) {
  return HashImage(grid, query, {});
}

HashDigits MazeHasher::SymmetricHash(const Grid& grid, const Query& query) {
  HashDigits least = std::min(Hash(grid, query), HashImage(grid, query, {.flip = true}));
  for (Symmetry symmetry : {Symmetry{false, true}, Symmetry{true, false}, Symmetry{true, true}}) {
    Grid image = symmetry.transpose ? Grid{nullptr, grid.cols, grid.rows} : grid;
    image_.assign(image.word_count(), 0);
    image.words = image_.data();
    for (int64_t row = 0; row < grid.rows; ++row) {
      for (int64_t word = 0; word < grid.stride(); ++word) {
        for (uint64_t bits = grid.Row(row)[word]; bits != 0; bits &= bits - 1) {
          Cell cell = {row, 64 * word + std::countr_zero(bits)};
          if (symmetry.transpose) std::swap(cell.row, cell.col);
          if (symmetry.mirror) cell.col = image.cols - 1 - cell.col;
          SetBit(&image_[cell.row * image.stride()], cell.col);
        }
      }
    }
    least = std::min(least, HashImage(image, query, symmetry));
    symmetry.flip = true;
    least = std::min(least, HashImage(image, query, symmetry));
  }
  return least;
}

}  // namespace bitmaze
