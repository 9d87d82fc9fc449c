// The lengths that a recipe asks of each maze, and when the search for one is given up.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/generate/generator.h"

namespace bitmaze {

// In moves, both included. A maze with no route has the length -1.
struct LengthRange {
  int64_t least = 0;
  int64_t most = INT64_MAX;

  bool Holds(int64_t length) const { return length >= least && length <= most; }
};

// Throws UsageError if the filters contradict each other, or no maze of that size can meet them.
void CheckFilters(const MazeRecipe& recipe);

// The failed attempts at one maze. They may add up to about a second's work, but are counted and
// not timed, so that every machine gives up alike.
class Attempts {
 public:
  Attempts(const MazeRecipe& recipe, int64_t index);

  LengthRange wanted() const { return wanted_; }

  void CountMiss(int64_t length);
  void CountRepeat();
  bool MayGoOn() const;

  // `novelty` is the option that turned down the repeats.
  std::string WhyAllFailed(std::string_view novelty) const;

 private:
  const MazeRecipe& recipe_;
  int64_t index_;
  LengthRange wanted_;
  int64_t all_ = 0;
  int64_t routes_ = 0;  // Those that had a route, but of another length.
  int64_t repeats_ = 0;
  int64_t shortest_ = INT64_MAX;
  int64_t longest_ = -1;
};

}  // namespace bitmaze
