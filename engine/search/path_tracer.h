// Writes the path that a whole corridor walk has found. Each fork on it becomes a plain bend. The
// path is cut at the fork nearest its middle, and each half is walked from both of its ends, so
// that four walkers go at once with no test at all.
#pragma once

#include <cstdint>

#include "engine/query.h"
#include "engine/search/corridor_walk.h"

namespace bitmaze {

// The path leads from the walk's end 1 to its end 0, and has one move at least.
class PathTracer {
 public:
  PathTracer(const CorridorWalk<true>& walk, int16_t* table, int64_t pitch, int64_t moves);

  int64_t first_place() const { return first_.place; }
  int64_t last_place() const { return last_.place; }

  // With `shift` 1 every step is written twice. Needs two bytes for each move in either case.
  void Write(int shift, Step* out) const;

 private:
  struct Junction {
    int64_t place = 0;
    int64_t done = 0;  // Moves before it.
    int64_t in = 0;    // The steps into it and out of it.
    int64_t out = 0;
  };

  Junction Join(Junction junction);

  int16_t* const table_;
  const int64_t moves_;
  Junction first_, middle_, last_;
  int64_t off_middle_ = INT64_MAX;
};

}  // namespace bitmaze
