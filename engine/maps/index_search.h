#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "engine/maps/corner_index.h"

namespace bitmaze {

// Queries on a CornerIndex. Cells are open, and costs are in the index's metric, with `far` for no
// route. It holds scratch memory, which serves one index after another, but is spoilt by an
// exception.
class IndexSearch {
 public:
  uint64_t CostBetween(const CornerIndex& index, Cell start, Cell goal);

  // Starts a series of calls of CostFrom, which Release ends.
  void AimAt(const CornerIndex& index, Cell goal);
  // The cost to that goal. Computes only what this corner needs, and remembers it.
  uint64_t CostFrom(int64_t corner);
  void Release();

 private:
  // What has happened to a front in this query.
  enum Mark : uint8_t { kFromStart = 1, kFromGoal = 2, kFinal = 4 };

  template <class Weight>
  struct Scratch {
    std::vector<Weight> from_start;  // By rank; `far` outside the fronts that are marked.
    std::vector<Weight> from_goal;
    std::vector<Weight> front;
  };

  template <class Weight>
  class Pass;

  template <class Action>
  auto WithPass(Action action);
  void Begin(const CornerIndex& index);
  void MarkAncestors(int32_t front, Mark mark);

  const CornerIndex* index_ = nullptr;
  std::tuple<Scratch<uint32_t>, Scratch<uint64_t>> scratch_;
  std::vector<uint8_t> marks_;   // By front.
  std::vector<int32_t> marked_;  // Parents come before their children.
  std::vector<int32_t> chain_;
};

}  // namespace bitmaze
