// XXH3-128 of a maze's canonical bytes, which docs/answers.md lays out.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/grid.h"
#include "engine/query.h"
#include "engine/search/scratch.h"

namespace bitmaze {

// The least of eight hashes leans towards 0 in its high half; its low half stays uniform.
struct MazeHash {
  uint64_t high = 0;
  uint64_t low = 0;
  friend constexpr auto operator<=>(MazeHash, MazeHash) = default;
};

using HashDigits = std::array<char, 32>;
HashDigits DigitsOf(MazeHash hash);

struct HashKind {
  bool with_marks = true;
  bool symmetric = false;  // The least hash among the maze's eight flips and turns.
};

inline constexpr HashKind kExactHash = {true, false};
inline constexpr HashKind kSymmetricHash = {true, true};
inline constexpr HashKind kWallsHash = {false, false};
inline constexpr HashKind kSymmetricWallsHash = {false, true};

class MazeHasher {
 public:
  MazeHash Hash(const Grid& grid, const Query& query, HashKind kind);

 private:
  // Applied in this order.
  struct Symmetry {
    bool transpose = false;
    bool mirror = false;  // Left to right.
    bool flip = false;    // Top to bottom.
  };

  Grid Transpose(const Grid& grid);
  // `image` is already transposed, if the symmetry says so. Without a query no marks are hashed.
  MazeHash HashImage(const Grid& image, const Query* query, Symmetry symmetry);
  template <class Mark>
  void AppendMarks(std::span<const Mark> marks, const Grid& image, Symmetry symmetry);

  std::vector<uint64_t> words_;
  std::vector<uint64_t> strip_;
  Scratch<uint64_t> turned_strip_;
  std::vector<uint64_t> transposed_;
  std::vector<std::array<int64_t, 3>> marks_;
};

}  // namespace bitmaze
