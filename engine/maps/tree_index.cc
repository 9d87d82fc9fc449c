// In preorder, the cells after one end up to the other all lie below the ends' common ancestor, and
// include a child of it. So the least depth in that range gives the ancestor's depth, and is 0
// where the range enters another tree.
#include "engine/maps/tree_index.h"

#include <algorithm>
#include <bit>

#include "engine/search/task.h"

namespace bitmaze {
namespace {

struct Census {
  int64_t cells = 0;
  int64_t edges = 0;
  bool has_square = false;  // Of four open cells; the counts are then partial.
};

Census TakeCensus(const Grid& grid) {
  const int64_t stride = grid.stride();
  const auto pairs = [stride](const uint64_t* row, int64_t i) {
    return row[i] & ((row[i] >> 1) | (i + 1 < stride ? row[i + 1] << 63 : 0));
  };
  Census census;
  for (int64_t row = 0; row < grid.rows && !census.has_square; ++row) {
    const uint64_t* const here = grid.Row(row);
    for (int64_t i = 0; i < stride; ++i) {
      census.cells += std::popcount(here[i]);
      census.edges += std::popcount(pairs(here, i));
      if (row == 0) continue;
      census.edges += std::popcount(here[i] & here[i - stride]);
      census.has_square |= (pairs(here, i) & pairs(here - stride, i)) != 0;
    }
  }
  return census;
}

bool CouldBeForest(const Grid& grid, const Census& census) {
  constexpr int64_t kMostCells = int64_t{1} << 28;
  return grid.cells() <= kMostCells && !census.has_square && census.edges < census.cells;
}

}  // namespace

bool TreeIndex::MayAccept(const Grid& grid) { return CouldBeForest(grid, TakeCensus(grid)); }

std::unique_ptr<TreeIndex> TreeIndex::Build(const Grid& grid) {
  const Census census = TakeCensus(grid);
  if (!CouldBeForest(grid, census)) return nullptr;
  auto index = std::make_unique<TreeIndex>();
  if (census.edges + index->NumberCells(grid, census.cells) != census.cells) return nullptr;
  index->TabulateBlocks();
  return index;
}

int64_t TreeIndex::NumberCells(const Grid& grid, int64_t open_cells) {
  width_ = grid.cols + 1;
  numbers_.assign((grid.rows + 2) * width_ + 1, kWall);
  const auto for_each_open_place = [&](auto visit) {
    for (int64_t row = 0; row < grid.rows; ++row) {
      for (int64_t i = 0; i < grid.stride(); ++i) {
        const int64_t first = Place({row, 64 * i});
        for (uint64_t bits = grid.Row(row)[i]; bits != 0; bits &= bits - 1) {
          visit(static_cast<int32_t>(first + std::countr_zero(bits)));
        }
      }
    }
  };
  int32_t* const numbers = numbers_.data();
  for_each_open_place([&](int32_t place) { numbers[place] = kUnseen; });

  struct Waiting {
    int32_t place;
    int32_t depth;
  };
  std::vector<Waiting> stack(64);
  depths_.resize(open_cells);
  const auto width = static_cast<int32_t>(width_);
  int32_t count = 0;
  int64_t trees = 0;
  for_each_open_place([&](int32_t root) {
    if (numbers[root] != kUnseen) return;
    ++trees;
    stack[0] = {root, 0};
    for (size_t size = 1; size > 0;) {
      const auto [place, depth] = stack[--size];
      if (numbers[place] != kUnseen) continue;  // Only where there is a cycle.
      if (size + 4 > stack.size()) stack.resize(2 * stack.size());
      depths_[count] = depth;
      numbers[place] = count++;
      for (const int32_t next : {place - width, place + width, place - 1, place + 1}) {
        stack[size] = {next, depth + 1};
        size += numbers[next] == kUnseen ? 1 : 0;
      }
    }
  });
  return trees;
}

void TreeIndex::TabulateBlocks() {
  const size_t blocks = depths_.size() / kBlock;
  least_.emplace_back(blocks);
  for (size_t block = 0; block < blocks; ++block) {
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < kBlock; ++i) least = std::min(least, depths_[block * kBlock + i]);
    least_[0][block] = least;
  }
  for (size_t half = 1; 2 * half <= blocks; half *= 2) {
    const std::vector<int32_t>& halves = least_.back();
    std::vector<int32_t> wholes(halves.size() - half);
    for (size_t i = 0; i < wholes.size(); ++i) wholes[i] = std::min(halves[i], halves[i + half]);
    least_.push_back(std::move(wholes));
  }
}

int32_t TreeIndex::LeastDepth(int32_t first, int32_t last) const {
  int32_t least = INT32_MAX;
  if (last - first < 2 * kBlock) {
    for (int32_t i = first; i <= last; ++i) least = std::min(least, depths_[i]);
    return least;
  }
  // Overlaps do no harm, so the two ragged ends are taken as whole blocks.
  for (int32_t i = 0; i < kBlock; ++i) {
    least = std::min(least, std::min(depths_[first + i], depths_[last - kBlock + 1 + i]));
  }
  const int32_t begin = first / kBlock + 1;
  const int32_t end = last / kBlock;
  const int level = static_cast<int>(std::bit_width(static_cast<uint32_t>(end - begin))) - 1;
  return std::min({least, least_[level][begin], least_[level][end - (1 << level)]});
}

int64_t TreeIndex::Length(Cell start, Cell goal) const {
  const auto [first, last] = std::minmax(numbers_[Place(start)], numbers_[Place(goal)]);
  if (first == last) return 0;
  const int32_t ancestor = LeastDepth(first + 1, last) - 1;
  return ancestor < 0 ? kNoRoute : depths_[first] + depths_[last] - 2 * ancestor;
}

// The parent is the only neighbour with a lower number. A wall's is huge when taken as unsigned.
Step TreeIndex::StepToParent(Cell cell) const {
  const int32_t* const here = &numbers_[Place(cell)];
  const auto is_parent = [here](int64_t offset) {
    return static_cast<int>(static_cast<uint32_t>(here[offset]) < static_cast<uint32_t>(*here));
  };
  return static_cast<Step>(is_parent(-1) * static_cast<int>(Step::kLeft) +
                           is_parent(1) * static_cast<int>(Step::kRight) +
                           is_parent(-width_) * static_cast<int>(Step::kUp));
}

void TreeIndex::Trace(Cell start, Cell goal, std::vector<Step>& steps) const {
  static_assert(static_cast<int>(Step::kDown) == 0 && static_cast<int>(Step::kUp) == 3,
                "opposite steps add up to 3");
  const int64_t length = Length(start, goal);
  const int64_t climb = (length + DepthOf(start) - DepthOf(goal)) / 2;
  steps.resize(steps.size() + length);
  Step* const route = steps.data() + steps.size() - length;
  for (int64_t i = 0; i < climb; ++i) {
    route[i] = StepToParent(start);
    start = After(start, route[i]);
  }
  for (int64_t i = length; i-- > climb;) {
    const Step back = StepToParent(goal);
    route[i] = static_cast<Step>(3 - static_cast<int>(back));
    goal = After(goal, back);
  }
}

}  // namespace bitmaze
