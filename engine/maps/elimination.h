#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/maps/corner_graph.h"

namespace bitmaze {

// An order in which to take the corners out of the graph, each time joining the neighbours of the
// one taken. Corners leave in groups. The neighbours that a group has by then all belong to its
// ancestors in a forest, so they cut the group and its descendants off from the rest of the map.
struct Elimination {
  struct Group {
    int32_t size;
    int32_t parent;  // -1 at a root.
  };

  // An order that adds few links; nothing if they would clearly be more than `most_links`.
  static std::optional<Elimination> Of(const CornerGraph& graph, int64_t most_links);

  std::vector<Group> groups;     // In postorder.
  std::vector<int32_t> corners;  // Group by group.
  int64_t links = 0;             // No fewer than the links from each corner to later ones.
  double work = 0;               // About how many sums it takes to find their costs.
};

}  // namespace bitmaze
