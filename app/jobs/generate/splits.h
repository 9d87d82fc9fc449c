// --split: parts of a dataset, such as train and test, that share no walls.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/answers/maze_hash.h"

namespace bitmaze {

struct DatasetSplit {
  std::string name;
  double bound = 1;  // Its share, and those of the splits before it.
};

// "train=0.9,test=0.1". Throws UsageError.
std::vector<DatasetSplit> ParseSplits(std::string_view text);

// The place of the split that these walls belong to, however they are flipped or turned; 0 if
// there are no splits.
size_t SplitOf(const Grid& grid, std::span<const DatasetSplit> splits, MazeHasher& hasher);

}  // namespace bitmaze
