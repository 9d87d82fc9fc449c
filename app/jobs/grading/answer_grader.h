// From an answer as it was given to its verdict and score: what check, reward, stress and show
// share.
#pragma once

#include <optional>
#include <string_view>

#include "engine/answers/solver.h"
#include "engine/grading/grader.h"
#include "io/formats/answers/answer_file.h"
#include "io/formats/answers/answer_text.h"
#include "io/formats/answers/extraction.h"
#include "io/read/options.h"

namespace bitmaze {

struct GradingOptions {
  enum class Expect : uint8_t { kAny, kPath, kLength };

  // They write to this object.
  Options options();

  Extraction extraction;
  std::optional<CellStyle> cells;
  Expect expect = Expect::kAny;
  bool stop_at_goal = false;
};

// Its views last until the grader's next call.
struct Graded {
  Grade grade;
  std::optional<Claim> claim = {};  // Empty if there is no answer that can be read.
  std::string_view extracted = {};
  // The route that is still needed after the trail, once FindRest has looked for it.
  std::optional<Result> rest = {};
};

// From 0 to 1; docs/grading.md has the rule. It needs `rest`.
double ScoreOf(const Record& record, const Result& truth, const Graded& graded);

// It holds scratch memory, so each thread needs its own. `truth` is always the record's result.
class AnswerGrader {
 public:
  // Both arguments outlive it.
  AnswerGrader(const GradingOptions& options, const Settings& settings);

  // The answer that the record itself holds.
  Graded GradeStored(const Record& record, const Result& truth);
  Graded GradeSubmitted(const Record& record, const Result& truth, const Submission& given);
  // For the answer that was graded last.
  void FindRest(const Record& record, Graded& graded);

 private:
  Graded GradeReply(const Record& record, const Result& truth, std::string_view reply);
  Graded GradeClaim(const Record& record, const Result& truth, const std::optional<Claim>& claim,
                    std::string_view text);

  const GradingOptions& options_;
  const Settings& settings_;
  AnswerParser parser_;
  Grader grader_;
  std::optional<Solver> solver_;
  Arena arena_;
};

}  // namespace bitmaze
