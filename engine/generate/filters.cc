#include "engine/generate/filters.h"

#include <algorithm>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

LengthRange LengthsWanted(const MazeRecipe& recipe, int64_t index) {
  if (recipe.unsolvable) return {-1, -1};
  const LengthRange all = {recipe.min_length, recipe.max_length.value_or(INT64_MAX)};
  if (recipe.bins == 0) return all;
  const __int128_t lengths = static_cast<__int128_t>(all.most) - all.least + 1;
  const auto first_of = [&](int64_t bin) {
    return all.least + (bin * lengths + recipe.bins - 1) / recipe.bins;
  };
  const int64_t bin = index % recipe.bins;
  return {static_cast<int64_t>(first_of(bin)), static_cast<int64_t>(first_of(bin + 1) - 1)};
}

int64_t RoutesAllowed(const MazeRecipe& recipe) {
  const Grid largest = recipe.largest();
  const int64_t planes = std::min<int64_t>(recipe.breaks, largest.rows + largest.cols) + 1;
  const int64_t cells = std::min(largest.cells(), int64_t{1} << 26);
  const int64_t searches = (recipe.levers + 1) * planes * (cells + 256);
  const int64_t orders = recipe.levers * recipe.levers << recipe.levers;
  return std::max<int64_t>(24, (int64_t{1} << 26) / (searches + orders));
}

}  // namespace

void CheckFilters(const MazeRecipe& recipe) {
  if (recipe.unsolvable && recipe.needs_route()) {
    throw UsageError(
        "--unsolvable cannot be combined with --solvable, --min-length or --max-length");
  }
  if (recipe.max_length && *recipe.max_length < recipe.min_length) {
    throw UsageError("--max-length is less than --min-length");
  }
  if (recipe.bins > 0 && !recipe.max_length) throw UsageError("--balance needs --max-length");
  if (recipe.bins > 0 && recipe.bins - 1 > *recipe.max_length - recipe.min_length) {
    throw UsageError(Cat("--balance ", recipe.bins, ": there are fewer lengths than that from ",
                         recipe.min_length, " to ", *recipe.max_length));
  }
  const Grid largest = recipe.largest();
  const int64_t longest = (recipe.levers + 1) * (largest.cells() - 1);
  if (recipe.min_length > longest) {
    throw UsageError(Cat("--min-length ", recipe.min_length, " cannot be met: no route in a ",
                         largest.rows, "x", largest.cols, " maze has more than ", longest,
                         " moves"));
  }
}

Attempts::Attempts(const MazeRecipe& recipe, int64_t index)
    : recipe_(recipe), index_(index), wanted_(LengthsWanted(recipe, index)) {}

void Attempts::CountMiss(int64_t length) {
  ++all_;
  if (length < 0) return;
  ++routes_;
  shortest_ = std::min(shortest_, length);
  longest_ = std::max(longest_, length);
}

void Attempts::CountRepeat() {
  ++all_;
  ++repeats_;
}

bool Attempts::MayGoOn() const {
  // A family that is nearly used up needs almost this many for each of its last mazes.
  constexpr int64_t kMostRepeats = 1 << 15;
  if (all_ == 0) return true;
  const int64_t routes = RoutesAllowed(recipe_);
  // An attempt with no route is cheap, since its search ends early, so there may be more of those.
  const int64_t cheap = std::min<int64_t>(1024, (int64_t{1} << 31) / recipe_.largest().cells());
  return routes_ < routes && all_ < std::max(routes, cheap) && repeats_ < kMostRepeats;
}

std::string Attempts::WhyAllFailed(std::string_view novelty) const {
  const std::string attempts = Cat(all_, " attempts at maze ", index_);
  if (repeats_ > 0) {
    return Cat(novelty, " cannot be met: ", attempts,
               " gave no new one; try a larger --size or another family");
  }
  if (recipe_.unsolvable) {
    return Cat("--unsolvable cannot be met: each of ", attempts,
               " had a route; use scatter or rooms, with a higher --density");
  }
  if (routes_ == 0) {
    const char* const option = recipe_.solvable         ? "--solvable"
                               : recipe_.min_length > 0 ? "--min-length"
                                                        : "--max-length";
    return Cat(option, " cannot be met: none of ", attempts, " had a route; lower --density");
  }
  if (!recipe_.max_length) {
    return Cat("--min-length ", recipe_.min_length, " cannot be met: the longest of ", attempts,
               " had ", longest_, " moves");
  }
  const char* const option = recipe_.bins > 0           ? "--balance"
                             : shortest_ > wanted_.most ? "--max-length"
                             : longest_ < wanted_.least ? "--min-length"
                                                        : "--min-length with --max-length";
  return Cat(option, " cannot be met: none of ", attempts, " had from ", wanted_.least, " to ",
             wanted_.most, " moves; they had from ", shortest_, " to ", longest_);
}

}  // namespace bitmaze
