// For a map with no cycle, such as a perfect maze. Two cells then have one route at most, which
// passes their lowest common ancestor, and no diagonal step is possible without cutting a corner.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

class TreeIndex {
 public:
  // A quick test that every map without a cycle passes, if it is not too large.
  static bool MayAccept(const Grid& grid);
  // Null if the map has a cycle.
  static std::unique_ptr<TreeIndex> Build(const Grid& grid);

  // The steps between two open cells, or kNoRoute.
  int64_t Length(Cell start, Cell goal) const;
  // Appends the route between two cells that have one.
  void Trace(Cell start, Cell goal, std::vector<Step>& steps) const;

 private:
  static constexpr int32_t kWall = -1;
  static constexpr int32_t kUnseen = -2;
  static constexpr int32_t kBlock = 32;

  int64_t Place(Cell cell) const { return (cell.row + 1) * width_ + cell.col + 1; }
  int32_t DepthOf(Cell cell) const { return depths_[numbers_[Place(cell)]]; }
  Step StepToParent(Cell cell) const;
  int32_t LeastDepth(int32_t first, int32_t last) const;
  // Returns the number of trees.
  int64_t NumberCells(const Grid& grid, int64_t open_cells);
  void TabulateBlocks();

  int64_t width_ = 0;
  std::vector<int32_t> numbers_;  // The cells in a frame of walls, numbered in preorder.
  std::vector<int32_t> depths_;   // By number; 0 at a root.
  // least_[k][b] is the least depth in the 2^k blocks from block b.
  std::vector<std::vector<int32_t>> least_;
};

}  // namespace bitmaze
