#include "engine/maps/corner_graph.h"

#include <algorithm>
#include <numeric>

#include "engine/maps/metric.h"
#include "engine/maps/sight.h"

namespace bitmaze {

std::optional<CornerGraph> CornerGraph::Of(const CornerMap& map, bool diagonals,
                                           int64_t most_links) {
  if (std::max(map.rows(), map.cols()) > INT32_MAX || map.corner_count() > most_links / 4)
    return {};
  CornerGraph graph;
  graph.spots.reserve(map.corner_count());
  map.ForEachCorner([&](Cell cell) {
    graph.spots.push_back({static_cast<int32_t>(cell.row), static_cast<int32_t>(cell.col)});
  });

  // Sight is mutual, so each pair is found once, from its earlier corner.
  std::vector<std::pair<int32_t, int32_t>> pairs;
  pairs.reserve(4 * graph.spots.size());
  graph.first_link.assign(graph.size() + 1, 0);
  for (int32_t corner = 0; corner < graph.size(); ++corner) {
    ForEachLaterCornerInSight(map, graph.CellOf(corner), diagonals, [&](Cell cell) {
      const auto other = static_cast<int32_t>(map.NumberOf(cell));
      pairs.emplace_back(corner, other);
      ++graph.first_link[corner];
      ++graph.first_link[other];
    });
    if (2 * std::ssize(pairs) > most_links) return {};
  }

  // Each list is filled from its end, which leaves `first_link` at its start.
  std::partial_sum(graph.first_link.begin(), graph.first_link.end(), graph.first_link.begin());
  graph.links.resize(2 * pairs.size());
  for (const auto& [corner, other] : pairs) {
    graph.links[--graph.first_link[corner]] = other;
    graph.links[--graph.first_link[other]] = corner;
  }
  return graph;
}

// Twice the depth of a spanning forest.
int64_t CornerGraph::DiameterBound() const {
  constexpr Metric kSteps = MetricFor(Moves::kFour, true);
  std::vector<int64_t> depths(spots.size(), -1);
  std::vector<int32_t> queue;
  queue.reserve(spots.size());
  int64_t deepest = 0;
  for (int32_t root = 0; root < size(); ++root) {
    if (depths[root] >= 0) continue;
    depths[root] = 0;
    queue.assign(1, root);
    for (size_t head = 0; head < queue.size(); ++head) {
      const int32_t corner = queue[head];
      deepest = std::max(deepest, depths[corner]);
      for (const int32_t other : LinksOf(corner)) {
        if (depths[other] >= 0) continue;
        depths[other] =
            depths[corner] + static_cast<int64_t>(kSteps.Between(CellOf(corner), CellOf(other)));
        queue.push_back(other);
      }
    }
  }
  return 2 * deepest;
}

}  // namespace bitmaze
