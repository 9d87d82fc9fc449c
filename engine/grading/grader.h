// Judges an answer by the rules and by the true length, never by one stored path: a path is walked,
// and any legal one of that length is optimal.
#pragma once

#include <span>
#include <vector>

#include "engine/arena.h"
#include "engine/grading/grade.h"
#include "engine/grading/painting_grader.h"
#include "engine/record.h"
#include "engine/rules/rulebook.h"

namespace bitmaze {

// It holds scratch memory, so each thread needs its own.
class Grader {
 public:
  // With `stops_at_goal`, what follows the end of a route is ignored, as in a game.
  explicit Grader(const Limits& limits, bool stops_at_goal = false)
      : stops_at_goal_(stops_at_goal), paintings_(limits) {}

  // `truth` is the record's result, and its route is known. A limit gives the verdict `invalid`.
  Grade Judge(const Record& record, const Result& truth, const Claim& claim);

  // The question that is left at the end of a trail, which the last Judge gave for this record.
  // Nothing if the route is complete there.
  std::optional<Record> RestOf(const Record& record, const Trail& trail, Arena& arena) const;

 private:
  bool IsComplete(const Record& record, const State& state) const;
  Grade JudgeMoves(const Record& record, const Result& truth, std::span<const Step> moves) const;
  Grade JudgeCells(const Record& record, const Result& truth, std::span<const Cell> cells);
  Grade Walk(const Record& record, const Result& truth, Cell start,
             std::span<const Step> moves) const;
  std::string WhyUnfinished(const State& state) const;

  bool stops_at_goal_;
  Rulebook rules_;
  PaintingGrader paintings_;
  std::vector<Step> moves_;
};

}  // namespace bitmaze
