#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/maps/corner_map.h"

namespace bitmaze {

// The corners of a map, each joined to those in its sight. A link costs what it would on open
// ground.
struct CornerGraph {
  struct Spot {
    int32_t row;
    int32_t col;
  };

  // Nothing if there would be more than `most_links`, counting both directions, or more than a
  // quarter as many corners.
  static std::optional<CornerGraph> Of(const CornerMap& map, bool diagonals, int64_t most_links);

  int32_t size() const { return static_cast<int32_t>(spots.size()); }
  Cell CellOf(int32_t corner) const { return {spots[corner].row, spots[corner].col}; }
  std::span<const int32_t> LinksOf(int32_t corner) const {
    return {links.data() + first_link[corner], links.data() + first_link[corner + 1]};
  }

  // No shortest route between two corners has more straight steps than this, diagonals counting 2.
  int64_t DiameterBound() const;

  std::vector<Spot> spots;
  std::vector<int32_t> first_link;
  std::vector<int32_t> links;
};

}  // namespace bitmaze
