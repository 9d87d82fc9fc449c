#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/arena.h"
#include "engine/generate/generator.h"
#include "engine/search/task.h"

namespace bitmaze {

// Enough different mazes that the branch predictor cannot learn them.
struct GeneratedTasks {
  explicit GeneratedTasks(const MazeRecipe& recipe) {
    const int64_t count = std::clamp<int64_t>((2 << 20) / (recipe.rows * recipe.cols), 6, 4096);
    MazeGenerator generator(recipe);
    for (int64_t index = 0; index < count; ++index) {
      const Record record = generator.Make(index, arena);
      const Query& query = record.query;
      tasks.push_back({record.grid, query.starts[0], query.goals[0],
                       query.levers.empty() ? kNoCell : query.levers[0]});
    }
  }

  Arena arena;
  std::vector<Task> tasks;
};

}  // namespace bitmaze
