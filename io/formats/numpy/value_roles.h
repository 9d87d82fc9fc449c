// What the numbers in an array of cells mean.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "io/formats/numpy/array_view.h"
#include "io/formats/numpy/match_elements.h"
#include "io/read/alphabet.h"
#include "io/read/settings.h"

namespace bitmaze {

struct ValueRoles {
  std::optional<Symbol::Role> Of(double value) const;
  // For the summary and for messages: "0 open, 1 wall".
  std::string Describe() const;

  std::vector<std::pair<double, Symbol::Role>> named;
  std::optional<Symbol::Role> rest;         // Of all other numbers, under a lone --wall or --open.
  std::optional<ElementPatterns> patterns;  // The usual open value and the usual wall.
  bool maze_hard = false;
  bool wall_assumed = false;
};

// Both look at the first `sample` elements.
bool LooksLikeMazeHard(const ArrayView& array, int64_t sample, const Settings& settings);
// Throws BadInput.
ValueRoles ChooseRoles(const ArrayView& array, int64_t sample, bool maze_hard,
                       const Settings& settings);

}  // namespace bitmaze
