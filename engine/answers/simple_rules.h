// What a simple path is. It enters no cell twice and ends at the first goal that it meets. Through
// a lever it is two such paths, of which the first may cross the goals.
#pragma once

#include <optional>
#include <string_view>

#include "engine/query.h"
#include "engine/rules/rulebook.h"

namespace bitmaze {

// Why simple paths mean nothing under this query's rules; empty if they are defined.
inline std::string_view WhyNoSimplePaths(const Query& query) {
  if (query.rules.moves == Moves::kOctile) {
    return "simple paths are not available with octile moves; --moves 8-strict takes the same "
           "steps";
  }
  if (query.rules.keys) return "simple paths are not defined with --keys";
  if (query.rules.breaks > 0) return "simple paths are not defined where walls may be broken";
  if (query.levers.size() > 1) return "simple paths are not defined with several levers";
  if (query.rules.all_goals && query.goals.size() > 1) {
    return "simple paths are not defined where every goal must be visited";
  }
  return {};
}

// The raster cell after one of the user's moves, under rules that have no state but the cell.
inline std::optional<Cell> WholeMove(const Rulebook& rules, Cell from, Step step) {
  State state = {from};
  for (int i = 0; i < rules.grid().scale; ++i) {
    if (rules.Move(state, step) != Obstacle::kNone) return std::nullopt;
  }
  return state.cell;
}

}  // namespace bitmaze
