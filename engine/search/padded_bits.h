#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/grid.h"
#include "engine/search/scratch.h"

namespace bitmaze {

// A grid as one string of bits, with a wall after each row and rows of wall above and below.
// So a neighbour is a fixed offset away, and a narrow grid wastes no bits.
class PaddedBits {
 public:
  static constexpr int64_t WordCount(const Grid& grid) {
    return WordsPerRow((grid.rows + 2) * (grid.cols + 1)) + 1;
  }

  void Assign(const Grid grid) {
    stride_ = grid.cols + 1;
    uint64_t* const words = words_.Reserve(WordCount(grid));
    std::fill_n(words, WordCount(grid), 0);
    for (int64_t row = 0; row < grid.rows; ++row) {
      const int64_t first = Place({row, 0});
      const int shift = static_cast<int>(first & 63);
      uint64_t* const out = words + (first >> 6);
      for (int64_t i = 0; i < grid.stride(); ++i) {
        const uint64_t bits = grid.Row(row)[i];
        out[i] |= bits << shift;
        out[i + 1] |= bits >> 1 >> (63 - shift);
      }
    }
  }

  int64_t Place(Cell cell) const { return (cell.row + 1) * stride_ + cell.col; }
  std::array<int64_t, 4> Offsets() const { return {1, -1, stride_, -stride_}; }
  uint64_t* words() const { return words_.data(); }

 private:
  Scratch<uint64_t> words_;
  int64_t stride_ = 0;
};

constexpr bool TestBit(const uint64_t* words, int64_t place) {
  return (words[place >> 6] >> (place & 63) & 1) != 0;
}

// The places of one level of a search, in a queue that grows with the frontier.
class Frontier {
 public:
  void Reset(int64_t place) {
    *places_.Reserve(1) = place;
    size_ = 1;
  }

  // Becomes the neighbours that are set in `unseen`, and clears them there.
  void Advance(const PaddedBits& unseen) {
    int64_t* const next = spare_.Reserve(4 * size_);
    uint64_t* const words = unseen.words();
    const std::array<int64_t, 4> offsets = unseen.Offsets();
    int64_t count = 0;
    for (const int64_t place : *this) {
      for (const int64_t offset : offsets) {
        next[count] = place + offset;
        count += TestBit(words, place + offset) ? 1 : 0;
        ClearBit(words, place + offset);
      }
    }
    std::swap(places_, spare_);
    size_ = count;
  }

  // Empties the level and makes room for this many calls of Push.
  void Clear(int64_t room) {
    places_.Reserve(room);
    size_ = 0;
  }
  void Push(int64_t place) { places_.data()[size_++] = place; }

  const int64_t* begin() const { return places_.data(); }
  const int64_t* end() const { return places_.data() + size_; }
  int64_t size() const { return size_; }

 private:
  Scratch<int64_t> places_, spare_;
  int64_t size_ = 0;
};

}  // namespace bitmaze
