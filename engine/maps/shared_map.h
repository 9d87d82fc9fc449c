#pragma once

#include <cstdint>
#include <memory>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

class CornerMap;
class TreeIndex;
struct CornerIndex;

// A grid that many records ask about (Record::shared), and what has been built on it. Any number
// of threads may use it at once.
class SharedMap {
 public:
  // At most one is set.
  struct Index {
    const TreeIndex* tree = nullptr;
    const CornerIndex* corners = nullptr;
    explicit operator bool() const { return tree != nullptr || corners != nullptr; }
  };

  // The grid's words must outlive this, or be kept alive by `owner`. A rough count of the queries
  // to come, where there is one, lets an index be built sooner.
  explicit SharedMap(const Grid& grid, std::shared_ptr<const void> owner = nullptr,
                     int64_t expected_queries = 0);
  ~SharedMap();

  const Grid& grid() const { return grid_; }

  // Builds the index now, if it has not been. There is none under Moves::kEight, or where it would
  // pass its bound on memory; queries then take a plain search each.
  Index Prepare(Moves moves);

  // The index to use for the next query, if any. Builds it once the searches that were reported
  // show that it will pay; other threads go on searching meanwhile.
  Index IndexIfWorthwhile(Moves moves);
  void ReportSearch(Moves moves, int64_t ns);

  // Made on first use.
  const CornerMap& Corners();

 private:
  struct Ledger;
  struct State;

  int64_t EstimateBuildNs();
  void Build(Moves moves, Ledger& ledger);

  Grid grid_;
  std::shared_ptr<const void> owner_;
  int64_t expected_queries_;
  std::unique_ptr<State> state_;
};

}  // namespace bitmaze
