#include "app/jobs/generate/splits.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/options.h"

namespace bitmaze {

std::vector<DatasetSplit> ParseSplits(std::string_view text) {
  constexpr double kRounding = 0.0011;  // Thirds may be written as 0.333.
  const auto suits_a_name = [](char byte) {
    return absl::ascii_isalnum(byte) || byte == '_' || byte == '-';
  };
  std::vector<DatasetSplit> splits;
  double sum = 0;
  for (const std::string_view item : SplitList(text)) {
    const std::string_view name = item.substr(0, item.find('='));
    if (name.empty() || name == item) {
      throw UsageError(
          Cat("expected names and shares, such as train=0.9,test=0.1, not '", text, "'"));
    }
    if (!std::ranges::all_of(name, suits_a_name)) {
      throw UsageError(Cat("a name may have letters, digits, _ and -, unlike '", name, "'"));
    }
    if (std::ranges::count(splits, name, &DatasetSplit::name) > 0) {
      throw UsageError(Cat("'", name, "' is named twice"));
    }
    sum += ParseReal(item.substr(name.size() + 1), 0, 1);
    splits.push_back({std::string(name), sum});
  }
  if (std::abs(sum - 1) > kRounding) throw UsageError(Cat("the shares add up to ", sum, ", not 1"));
  for (DatasetSplit& split : splits) split.bound /= sum;
  return splits;
}

size_t SplitOf(const Grid& grid, std::span<const DatasetSplit> splits, MazeHasher& hasher) {
  if (splits.empty()) return 0;
  const MazeHash hash = hasher.Hash(grid, {}, kSymmetricWallsHash);
  const double fraction = static_cast<double>(hash.low >> 11) * 0x1p-53;
  return std::ranges::upper_bound(splits, fraction, {}, &DatasetSplit::bound) - splits.begin();
}

}  // namespace bitmaze
