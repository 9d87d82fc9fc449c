// All that several sources reach by the given moves, with walls unbroken and doors open.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/result.h"
#include "engine/rules/flood.h"
#include "engine/rules/rulebook.h"

namespace bitmaze {

// A source on a wall reaches nothing.
class Survey {
 public:
  ShapeCounts Shape(const Grid& grid, std::span<const Cell> sources, Moves moves);
  // Each cell's steps from the nearest source, or kNoDistance. Throws LimitReached.
  void Field(const Grid& grid, std::span<const Cell> sources, Moves moves, int32_t* field);

  Work TakeWork() { return flood_.TakeWork(); }

 private:
  void Begin(const Grid& grid, std::span<const Cell> sources, Moves moves);

  Rulebook rules_;
  Flood flood_;
  std::vector<uint64_t> reached_;
};

}  // namespace bitmaze
