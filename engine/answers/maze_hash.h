// XXH3-128 of a maze's canonical bytes, which docs/answers.md lays out.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

using HashDigits = std::array<char, 32>;

class MazeHasher {
 public:
  HashDigits Hash(const Grid& grid, const Query& query);
  // The least hash among the maze's eight flips and turns.
  HashDigits SymmetricHash(const Grid& grid, const Query& query);

 private:
  // Applied in this order.
  struct Symmetry {
    bool transpose = false;
    bool mirror = false;  // Left to right.
    bool flip = false;    // Top to bottom.
  };

  // `image` is the grid after the symmetry, but for its flip.
  HashDigits HashImage(const Grid& image, const Query& query, Symmetry symmetry);
  template <class Mark>
  void AppendMarks(std::span<const Mark> marks, const Grid& image, Symmetry symmetry);

  std::vector<uint64_t> words_;
  std::vector<uint64_t> image_;
  std::vector<std::array<int64_t, 3>> marks_;
};

}  // namespace bitmaze
