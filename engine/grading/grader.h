// Judges an answer by the rules and by the true length, never by one stored path: a path is walked,
// and any legal one of that length is optimal.
#pragma once

#include <span>
#include <vector>

#include "engine/grading/grade.h"
#include "engine/grading/painting_grader.h"
#include "engine/record.h"
#include "engine/rules/rulebook.h"

namespace bitmaze {

// It holds scratch memory, so each thread needs its own.
class Grader {
 public:
  explicit Grader(const Limits& limits) : paintings_(limits) {}

  // `truth` is the record's result, and its route is known. A limit gives the verdict `invalid`.
  Grade Judge(const Record& record, const Result& truth, const Claim& claim);

 private:
  Grade JudgeMoves(const Record& record, const Result& truth, std::span<const Step> moves) const;
  Grade JudgeCells(const Record& record, const Result& truth, std::span<const Cell> cells);
  Grade Walk(const Record& record, const Result& truth, Cell start,
             std::span<const Step> moves) const;
  std::string WhyUnfinished(const State& state) const;

  Rulebook rules_;
  PaintingGrader paintings_;
  std::vector<Step> moves_;
};

}  // namespace bitmaze
