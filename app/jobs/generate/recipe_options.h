#pragma once

#include "engine/generate/generator.h"
#include "io/read/options.h"

namespace bitmaze {

// Size, seed, density, ends, levers and the filters. They write to `recipe`.
Options RecipeOptions(MazeRecipe& recipe);

}  // namespace bitmaze
