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

  // Builds the index now, if it has not been. There is none where it would pass its bound on
  // memory; queries then take a plain search each.
  Index Prepare(Moves moves);

  Index IndexInUse(Moves moves) const;
  // Takes the time of a plain search, and builds the index once such times show that it will pay.
  // Other threads go on searching meanwhile.
  void ReportSearch(Moves moves, int64_t ns);

  // Made on first use.
  const CornerMap& CornersFor(Moves moves);

 private:
  struct Ledger;
  struct State;

  void BuildIfItPays(Moves moves, Ledger& ledger);
  int64_t EstimateBuildNs(Moves moves);
  void Build(Moves moves, Ledger& ledger, double most_ns);

  Grid grid_;
  std::shared_ptr<const void> owner_;
  int64_t expected_queries_;
  std::unique_ptr<State> state_;
};

}  // namespace bitmaze
