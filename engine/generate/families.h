// The table of families, and what a recipe may ask of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/generate/carving.h"
#include "engine/generate/generator.h"

namespace bitmaze {

struct Family {
  std::string_view name;
  void (*carve)(const Carving&);
  bool on_lattice = false;
  std::optional<double> density = {};  // The default, where the family takes one.
  bool marks_anywhere = false;         // An end or a lever opens its cell.
  int64_t longest_side = INT64_MAX;
};

// Those that the recipe names. Throws UsageError if its size, density or levers do not suit them.
std::vector<const Family*> FamiliesOf(const MazeRecipe& recipe);

// Replaces all that the canvas holds. It may have any size.
void CarveFamily(const Family& family, const Carving& carving);

}  // namespace bitmaze
