#include "engine/answers/route_graph.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/answers/simple_rules.h"
#include "engine/errors.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

constexpr int32_t kNoVertex = -1;

// The cells that the start reaches without passing a goal, numbered as in RouteGraph.
struct CellGraph {
  std::span<const int32_t> NeighboursOf(int32_t vertex) const {
    if (vertex == RouteGraph::kEnd) return beside_end;
    return std::span(neighbours).subspan(first[vertex], first[vertex + 1] - first[vertex]);
  }

  std::vector<Cell> cells;
  std::vector<size_t> first;
  std::vector<int32_t> neighbours;
  std::vector<int32_t> beside_end;
};

CellGraph ExploreCells(const Rulebook& rules, Cell start) {
  const Grid& grid = rules.grid();
  if (grid.cells() >= INT32_MAX) {
    throw LimitReached("simple paths are counted only on grids of fewer than 2^31 cells");
  }
  std::vector<int32_t> vertices(UserRows(grid) * UserCols(grid), kNoVertex);
  const auto vertex_at = [&](Cell pixel) -> int32_t& {
    const Cell cell = ToUser(grid, pixel);
    return vertices[cell.row * UserCols(grid) + cell.col];
  };
  vertex_at(start) = RouteGraph::kStart;
  for (const Cell goal : rules.goals()) vertex_at(goal) = RouteGraph::kEnd;
  CellGraph graph = {.cells = {start, rules.goals()[0]}};
  for (int32_t vertex = 0; vertex < std::ssize(graph.cells); ++vertex) {
    graph.first.push_back(graph.neighbours.size());
    if (vertex == RouteGraph::kEnd) continue;
    for (const Step step : rules.steps()) {
      const std::optional<Cell> next = WholeMove(rules, graph.cells[vertex], step);
      if (!next) continue;
      int32_t& neighbour = vertex_at(*next);
      if (neighbour == kNoVertex) {
        neighbour = static_cast<int32_t>(graph.cells.size());
        graph.cells.push_back(*next);
      }
      graph.neighbours.push_back(neighbour);
      if (neighbour == RouteGraph::kEnd) graph.beside_end.push_back(vertex);
    }
  }
  graph.first.push_back(graph.neighbours.size());
  return graph;
}

// A vertex lies on a simple path between the ends if it shares a biconnected component with an
// imagined edge between them. This is Tarjan's search, begun along that edge.
std::vector<bool> FindUsableVertices(const CellGraph& graph) {
  struct Visit {
    int32_t number = kNoVertex;
    int32_t lowest = 0;  // The least number beside its subtree.
    int32_t parent = RouteGraph::kStart;
    uint32_t tried = 0;
  };
  std::vector<Visit> visits(graph.cells.size());
  std::vector<int32_t> preorder = {RouteGraph::kStart, RouteGraph::kEnd};
  visits[RouteGraph::kStart].number = 0;
  visits[RouteGraph::kEnd].number = 1;
  for (int32_t vertex = RouteGraph::kEnd; vertex != RouteGraph::kStart;) {
    Visit& visit = visits[vertex];
    const std::span<const int32_t> neighbours = graph.NeighboursOf(vertex);
    if (visit.tried == neighbours.size()) {
      vertex = visit.parent;
      visits[vertex].lowest = std::min(visits[vertex].lowest, visit.lowest);
    } else if (const int32_t next = neighbours[visit.tried++]; visits[next].number == kNoVertex) {
      const auto number = static_cast<int32_t>(preorder.size());
      visits[next] = {number, number, vertex};
      preorder.push_back(vertex = next);
    } else {
      visit.lowest = std::min(visit.lowest, visits[next].number);
    }
  }
  std::vector<bool> usable(graph.cells.size());
  for (const int32_t vertex : preorder) {
    const Visit& visit = visits[vertex];
    usable[vertex] = vertex <= RouteGraph::kEnd ||
                     (usable[visit.parent] && visit.lowest < visits[visit.parent].number);
  }
  return usable;
}

}  // namespace

RouteGraph BuildRouteGraph(const Rulebook& rules, Cell start) {
  const CellGraph cells = ExploreCells(rules, start);
  const std::vector<bool> usable = FindUsableVertices(cells);
  const auto is_usable = [&](int32_t vertex) { return usable[vertex]; };

  RouteGraph graph;
  std::vector<int32_t> junction_at(cells.cells.size(), kNoVertex);
  for (int32_t vertex = 0; vertex < std::ssize(cells.cells); ++vertex) {
    const std::span<const int32_t> around = cells.NeighboursOf(vertex);
    if (vertex <= RouteGraph::kEnd ||
        (usable[vertex] && std::count_if(around.begin(), around.end(), is_usable) > 2)) {
      junction_at[vertex] = static_cast<int32_t>(graph.junctions.size());
      graph.junctions.push_back({cells.cells[vertex]});
    }
  }
  for (int32_t vertex = 0; vertex < std::ssize(cells.cells); ++vertex) {
    if (junction_at[vertex] == kNoVertex) continue;
    for (int32_t next : cells.NeighboursOf(vertex)) {
      if (!usable[next]) continue;
      for (int32_t last = vertex; junction_at[next] == kNoVertex;) {
        const std::span<const int32_t> around = cells.NeighboursOf(next);
        const int32_t onward = *std::find_if(around.begin(), around.end(), [&](int32_t other) {
          return usable[other] && other != last;
        });
        last = std::exchange(next, onward);
      }
      graph.junctions[junction_at[vertex]].neighbours.push_back(junction_at[next]);
    }
  }
  return graph;
}

}  // namespace bitmaze
