// The C++ entrants of compare.py. Each takes `count` grids of bytes, 0 for open, and writes the
// moves from the top left to the bottom right corner, or -1.
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdint>
#include <utility>
#include <vector>

#include "bitmaze/bitmaze.h"

namespace {

using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, int32_t, int32_t>;
using Edges = std::vector<std::pair<int32_t, int32_t>>;

// Boost's own way to stop early is an exception, which costs as much as a small maze does. A queue
// that calls itself empty once the goal has a distance stops the search for nothing.
class StoppingQueue {
 public:
  StoppingQueue(std::vector<int32_t>& storage, const int32_t& goal_distance)
      : next_(storage.data()), end_(next_), goal_distance_(goal_distance) {}

  void push(int32_t vertex) { *end_++ = vertex; }
  void pop() { ++next_; }
  int32_t top() const { return *next_; }
  bool empty() const { return next_ == end_ || goal_distance_ >= 0; }

 private:
  int32_t* next_;
  int32_t* end_;
  const int32_t& goal_distance_;
};

void ListEdges(const uint8_t* wall, int32_t rows, int32_t cols, Edges& edges) {
  edges.clear();
  for (int32_t row = 0, cell = 0; row < rows; ++row) {
    for (int32_t col = 0; col < cols; ++col, ++cell) {
      if (wall[cell]) continue;
      if (row > 0 && !wall[cell - cols]) edges.emplace_back(cell, cell - cols);
      if (col > 0 && !wall[cell - 1]) edges.emplace_back(cell, cell - 1);
      if (col + 1 < cols && !wall[cell + 1]) edges.emplace_back(cell, cell + 1);
      if (row + 1 < rows && !wall[cell + cols]) edges.emplace_back(cell, cell + cols);
    }
  }
}

}  // namespace

#pragma GCC visibility push(default)

extern "C" void BoostGraph(const uint8_t* walls, int32_t count, int32_t rows, int32_t cols,
                           int64_t* lengths) {
  const int32_t cells = rows * cols;
  Edges edges;
  std::vector<int32_t> distances, storage(cells);
  std::vector<boost::default_color_type> colors(cells);
  for (int64_t maze = 0; maze < count; ++maze) {
    ListEdges(walls + maze * cells, rows, cols, edges);
    const Graph graph(boost::edges_are_sorted, edges.begin(), edges.end(), cells);
    distances.assign(cells, -1);
    distances.front() = 0;
    StoppingQueue queue(storage, distances.back());
    boost::breadth_first_search(
        graph, 0, queue,
        boost::make_bfs_visitor(boost::record_distances(distances.data(), boost::on_tree_edge())),
        colors.data());
    lengths[maze] = distances.back();
  }
}

extern "C" void BitmazeLibrary(const uint8_t* walls, int32_t count, int32_t rows, int32_t cols,
                               int64_t* lengths) {
  const size_t size = static_cast<size_t>(count) * rows * cols;
  const auto solutions =
      bitmaze::SolveGrids({walls, size}, rows, cols, {{"threads", "1"}, {"columns", "length"}});
  for (int32_t maze = 0; maze < count; ++maze) {
    lengths[maze] = solutions.Integer("length", maze).value();
  }
}

#pragma GCC visibility pop
