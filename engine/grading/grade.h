#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/result.h"
#include "engine/rules/rulebook.h"

namespace bitmaze {

enum class Verdict : uint8_t {
  kOptimal,
  kSuboptimal,
  kIllegal,
  kIncomplete,
  kWrong,
  kMissing,
  kInvalid,
};
inline constexpr std::array<std::string_view, 7> kVerdictNames = {
    "optimal", "suboptimal", "illegal", "incomplete", "wrong", "missing", "invalid"};

// What is first wrong with an answer that is illegal or incomplete.
enum class AnswerFault : uint8_t {
  kNone,
  kUnreadable,
  kWall,
  kOutside,
  kJump,
  kWrongStart,
  kUnfinished
};
inline constexpr std::array<std::string_view, 7> kFaultNames = {
    "", "unreadable", "wall", "outside", "jump", "wrong_start", "unfinished"};

// What an answer says, once it has been read. Moves and cells are the user's, not the raster's.
struct Claim {
  enum class Kind : uint8_t { kDenial, kLength, kMoves, kCells, kPainted };

  Kind kind = Kind::kDenial;   // "There is no route."
  double length = 0;           // In moves, or an octile cost.
  double least_tolerance = 0;  // What rounding in print may have added to an octile cost.
  std::span<const Step> moves;
  std::span<const Cell> cells;        // To the goal, from the start or the cell after it.
  const uint64_t* painted = nullptr;  // Laid out like the grid.
};

// The legal beginning of a submitted path.
struct Trail {
  Cell start;                   // In the raster.
  std::span<const Step> moves;  // The user's.
  State end;
  Cell stray = kNoCell;  // The user's cell that the first illegal move names; it may be outside.
};

struct Grade {
  Verdict verdict = Verdict::kOptimal;
  std::string reason = {};        // Empty if optimal.
  std::optional<Cost> cost = {};  // Of a path, in raster steps, as far as it can be told.
  AnswerFault fault = AnswerFault::kNone;
  std::optional<Trail> trail = {};  // Of moves or cells. It lasts as their claim does.
};

// "(2, 0)".
std::string CellText(Cell user_cell);
// "1 move", "2 moves".
std::string CountOf(int64_t count, std::string_view noun);

}  // namespace bitmaze
