#include "app/jobs/generate/recipe_options.h"

#include <array>
#include <charconv>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

uint64_t ParseMazeSeed(std::string_view text) {
  uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw UsageError(Cat("expected a whole number from 0 to ", UINT64_MAX));
  }
  return seed;
}

}  // namespace

Options RecipeOptions(MazeRecipe& recipe) {
  return {
      {"size", "RxC", "rows and columns, walls included; one number gives a square (required)",
       [&recipe](std::string_view text) {
         if (!text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos) {
           recipe.rows = recipe.cols = ParseNumber(text, 1);
           return;
         }
         const Shape shape = ParseShape(text);
         recipe.rows = shape.rows;
         recipe.cols = shape.cols;
       }},
      {"seed", "S", "the same seed gives the same mazes (default 0)",
       [&recipe](std::string_view text) { recipe.seed = ParseMazeSeed(text); }},
      {"density", "P",
       "the chance of a wall: on a cell (scatter, 0.25), at a dead end (braid, 0), in a doorway "
       "(rooms, 0)",
       [&recipe](std::string_view text) { recipe.density = ParseReal(text, 0, 1); }},
      {"ends", "corners|random", "where the start and the goal lie (default corners)",
       [&recipe](std::string_view text) {
         constexpr std::array<std::string_view, 2> kPlaces = {"corners", "random"};
         recipe.random_ends = ParseChoice(text, kPlaces) == 1;
       }},
      NumberOption("levers", "levers on random open cells", recipe.levers),
      FlagOption("solvable", "only mazes that have a route", recipe.solvable),
      NumberOption("min-length", "only mazes whose route has at least N moves", recipe.min_length),
  };
}

}  // namespace bitmaze
