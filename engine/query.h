#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/grid.h"

namespace bitmaze {

enum class Moves : uint8_t { kFour, kEight, kEightStrict, kOctile };

// Listed in the default tie-break order.
enum class Step : uint8_t { kDown, kLeft, kRight, kUp, kDownLeft, kDownRight, kUpLeft, kUpRight };

constexpr int StepCount(Moves moves) { return moves == Moves::kFour ? 4 : 8; }

// The four straight moves, most preferred first. Diagonals always rank after them.
using Order = std::array<Step, 4>;
inline constexpr Order kDefaultOrder = {Step::kDown, Step::kLeft, Step::kRight, Step::kUp};

constexpr Cell After(Cell cell, Step step) {
  constexpr std::array<int8_t, 8> kRow = {1, 0, 0, -1, 1, 1, -1, -1};
  constexpr std::array<int8_t, 8> kCol = {0, -1, 1, 0, -1, 1, -1, 1};
  return {cell.row + kRow[static_cast<int>(step)], cell.col + kCol[static_cast<int>(step)]};
}

struct Rules {
  Moves moves = Moves::kFour;
  bool keys = false;       // The route ends when every key is held; there is no goal.
  bool all_goals = false;  // Visit every goal, in the best order; otherwise the nearest one.
  int32_t breaks = 0;      // Wall cells that the route may enter.
};

// A key or a door. Its cell is open in the grid.
struct Lettered {
  Cell cell;
  int32_t letter = 0;  // 0 for a or A, up to 25.
};

inline constexpr int kMaxLevers = 16;  // Also the most goals under Rules::all_goals.

// One question about a grid. Cells are in the raster, inside it, and in reading order.
// There is at least one start, except in a query that only asks for distances to the goal.
struct Query {
  std::span<const Cell> starts;
  std::span<const Cell> goals;
  std::span<const Cell> levers;
  std::span<const Lettered> keys;
  std::span<const Lettered> doors;
  Rules rules;

  // One start, one goal, at most one lever and four moves.
  bool IsPlain() const {
    return starts.size() == 1 && goals.size() == 1 && levers.size() <= 1 &&
           rules.moves == Moves::kFour && !rules.keys && rules.breaks == 0;
  }
};

}  // namespace bitmaze
