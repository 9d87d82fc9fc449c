// How generated mazes and their answers are spelled.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/jobs/generate/plan.h"

namespace bitmaze {

enum class DatasetFormat : uint8_t { kText, kJsonLines, kNpy };

struct MazeStyle {
  enum Kind : uint8_t { kWall, kOpen, kStart, kGoal, kLever, kKinds };

  DatasetFormat format = DatasetFormat::kText;
  std::array<std::string, kKinds> symbols;  // As they are written. Empty for a mark that is not.
  std::vector<HeaderField> size_line;
  // What stands round the cells. In JSON Lines, a record goes round all that.
  std::string opening;
  std::string between_cells;
  std::string between_rows;
  std::string closing;

  Unit unit = Unit::kMoves;
  std::string_view no_route;
  bool shows_path = false;  // As in JudgeHabits.
};

// `alone`: each maze and each answer is a whole file, as a judge has them, and not one of many.
// Throws UsageError if the plan's output cannot hold such mazes.
MazeStyle StyleOf(const DatasetPlan& plan, bool alone);

// Whether a file that starts with `head` may hold mazes, or answers, in this style.
bool StartsAsMazesIn(const MazeStyle& style, std::string_view head);
bool StartsAsAnswersIn(const MazeStyle& style, std::string_view head);

}  // namespace bitmaze
