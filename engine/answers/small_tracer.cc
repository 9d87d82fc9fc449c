#include "engine/answers/small_tracer.h"

#include <cstring>

#include "engine/search/task.h"

namespace bitmaze {
namespace {

// The compiler's own vectors: 128 bits need no dispatch on x86-64 or on Arm.
using FourRows = uint32_t __attribute__((vector_size(16), may_alias));

constexpr int kLevelsBetweenChecks = 16;

constexpr int64_t SlotOf(int64_t row) { return 4 + 4 * (row & 7) + (row >> 3); }

void WrapEnds(FourRows* level) {
  const FourRows none = {};
  level[0] = __builtin_shufflevector(none, level[8], 0, 4, 5, 6);
  level[9] = __builtin_shufflevector(level[1], none, 1, 2, 3, 4);
}

void NextLevel(const FourRows* __restrict level, const FourRows* __restrict open,
               FourRows* __restrict next) {
#pragma GCC unroll 8
  for (int i = 1; i <= 8; ++i) {
    next[i] = ((level[i] + level[i]) | (level[i] >> 1) | level[i - 1] | level[i + 1]) & open[i];
  }
  WrapEnds(next);
}

}  // namespace

SmallTracer::SmallTracer(const Order& order) {
  // The bits of a set of directions, as Trace puts them together.
  constexpr std::array<int, 4> kBitOf = {/*down=*/8, /*left=*/1, /*right=*/4, /*up=*/2};
  for (int set = 0; set < 16; ++set) {
    for (const Step step : order) {
      if ((set & kBitOf[static_cast<int>(step)]) == 0) continue;
      const Cell offset = After({}, step);
      choices_[set] = {static_cast<int8_t>(offset.row), static_cast<int8_t>(offset.col), step};
      break;
    }
  }
}

int64_t SmallTracer::Search(const Grid& grid, Cell from, Cell to) {
  if (levels_.empty()) levels_.resize(kSide * kSide + 2 * kLevelsBetweenChecks);
  const auto vectors = [](Level& level) { return reinterpret_cast<FourRows*>(level.rows.data()); };
  Level open = {};
  for (int64_t row = 0; row < grid.rows; ++row) {
    open.rows[SlotOf(row)] = static_cast<uint32_t>(grid.words[row]);
  }
  Level* const levels = levels_.data();
  levels[0] = {};
  levels[0].rows[SlotOf(to.row)] = uint32_t{1} << to.col;
  WrapEnds(vectors(levels[0]));

  const int64_t slot = SlotOf(from.row);
  const uint32_t bit = uint32_t{1} << from.col;
  int64_t depth = 0;
  while ((levels[depth].rows[slot] & bit) == 0) {
    if (depth % kLevelsBetweenChecks == 0 && depth > 0 &&
        levels[depth].rows == levels[depth - 2].rows) {
      return kNoRoute;
    }
    NextLevel(vectors(levels[depth]), vectors(open), vectors(levels[depth + 1]));
    ++depth;
  }
  return depth;
}

bool SmallTracer::Trace(const Grid& grid, Cell from, Cell to, std::vector<Step>& steps) {
  const int64_t length = Search(grid, from, to);
  if (length == kNoRoute) return false;
  steps.resize(steps.size() + length);
  Step* out = steps.data() + steps.size() - length;
  const Level* level = levels_.data() + length;
  int64_t row = from.row;
  int64_t col = from.col;
  for (int64_t left = length; left > 0; --left) {
    const uint32_t* const here = (--level)->rows.data() + SlotOf(row);
    const uint64_t beside = ((uint64_t{here[0]} << 1) >> col) & 5;
    const uint64_t above = ((uint64_t{here[-4]} << 1) >> col) & 2;
    const uint64_t below = ((uint64_t{here[4]} << 3) >> col) & 8;
    const Choice& choice = choices_[beside | above | below];
    *out++ = choice.step;
    row += choice.rows;
    col += choice.cols;
  }
  return true;
}

}  // namespace bitmaze
