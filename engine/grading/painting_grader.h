// A painted grid gives the cells of a path, but not their order. It is optimal if some shortest
// route enters every painted cell and no other. Ends, levers, keys and doors may be painted or not.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/answers/shortest_paths.h"
#include "engine/grading/grade.h"
#include "engine/record.h"
#include "engine/rules/guide.h"

namespace bitmaze {

class PaintingGrader {
 public:
  explicit PaintingGrader(const Limits& limits)
      : guide_(kDefaultOrder, limits), second_leg_(kDefaultOrder, limits) {}

  // Throws LimitReached.
  Grade Judge(const Record& record, const Result& truth, const uint64_t* painted);

 private:
  void SetUpMasks(const Record& record, const uint64_t* painted);
  bool IsOwed(Cell cell) const { return Grid{owed_.data(), grid_.rows, grid_.cols}.IsOpen(cell); }
  std::optional<Cell> FindStray(const Query& query);
  bool SomeRouteCovers(const Query& query);
  bool TwoLegsCover(const Query& query);
  bool ListedRouteCovers();

  Grid grid_;
  std::vector<uint64_t> owed_;    // The user's cells that are painted and hold no mark.
  std::vector<uint64_t> within_;  // Where a route may go.
  std::vector<uint64_t> scratch_;
  int64_t owed_count_ = 0;
  Guide guide_, second_leg_;
  ShortestPaths routes_;
};

}  // namespace bitmaze
