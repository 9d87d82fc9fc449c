#include "app/jobs/grading/answer_grader.h"

#include <algorithm>
#include <array>
#include <functional>

#include "engine/cat.h"
#include "io/formats/tables/csv_row.h"
#include "io/read/messages.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

Grade Unreadable(std::string_view cause, std::string_view text = {}) {
  constexpr size_t kShownBytes = 40;
  size_t size = std::min(text.size(), kShownBytes);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  return {.verdict = Verdict::kIllegal,
          .reason = Cat(cause, Printable(text.substr(0, size)), size < text.size() ? "..." : ""),
          .fault = AnswerFault::kUnreadable};
}

std::optional<Graded> WithoutTruth(const Result& truth) {
  if (HasRoute(truth) || HasNoRoute(truth)) return std::nullopt;
  return Graded{{Verdict::kInvalid, std::string(truth.error)}};
}

// Whether each painted cell but the marks has just two neighbours on the line. Painting every open
// cell holds a route too, but has found none.
bool IsOneLine(const Record& record, const uint64_t* words) {
  const Grid painted = {words, record.grid.rows, record.grid.cols};
  const Query& query = record.query;
  const auto is_mark = [&](Cell cell) {
    return std::ranges::count(query.starts, cell) + std::ranges::count(query.goals, cell) +
               std::ranges::count(query.levers, cell) >
           0;
  };
  for (int64_t at = 0; at < painted.cells(); ++at) {
    const Cell cell = {at / painted.cols, at % painted.cols};
    const auto leads_on = [&](Step step) {
      const Cell next = After(cell, step);
      return painted.Contains(next) && (painted.IsOpen(next) || is_mark(next));
    };
    if (painted.IsOpen(cell) && !is_mark(cell) &&
        std::ranges::count_if(kDefaultOrder, leads_on) != 2)
      return false;
  }
  return true;
}

Settings WithAnswerCells(Settings settings, std::optional<CellStyle> cells) {
  if (cells) settings.cells = cells;
  return settings;
}

}  // namespace

Options GradingOptions::options() {
  static constexpr std::array<std::string_view, 3> kExpected = {"any", "path", "length"};
  return {
      {"extract", "HOW",
       "where in a reply the answer is: none, auto, tag:NAME, boxed, fence or after:TEXT (default: "
       "none)",
       [this](std::string_view text) { extraction = Extraction::Parse(text); }},
      {"answer-cells", "rc0|rc1|xy0|xy1", "how an answer writes a cell (default: as --cells)",
       [this](std::string_view text) { cells = ParseCellStyle(text); }},
      {"expect", "any|path|length",
       "another kind of answer is illegal, but for no route (default: any)",
       [this](std::string_view text) {
         expect = static_cast<Expect>(ParseChoice(text, kExpected));
       }},
      FlagOption("stop-at-goal", "ignore the moves after the goal, as a game does", stop_at_goal),
  };
}

double ScoreOf(const Record& record, const Result& truth, const Graded& graded) {
  const Grade& grade = graded.grade;
  if (grade.verdict == Verdict::kOptimal) return 1;
  if (!HasRoute(truth)) return 0;
  const auto moves = [&](Cost cost) {
    return OctileLength(cost, Unit::kMoves) / record.grid.scale;
  };
  const double length = moves(truth.cost);
  if (grade.verdict == Verdict::kSuboptimal) {
    if (graded.claim && graded.claim->painted != nullptr &&
        !IsOneLine(record, graded.claim->painted))
      return 0;
    return 0.5 + (grade.cost ? 0.5 * length / moves(*grade.cost) : 0);
  }
  if (!graded.rest || !HasRoute(*graded.rest) || length == 0) return 0;
  return 0.5 * std::max(0.0, 1 - moves(graded.rest->cost) / length);
}

AnswerGrader::AnswerGrader(const GradingOptions& options, const Settings& settings)
    : options_(options),
      settings_(settings),
      parser_(WithAnswerCells(settings, options.cells)),
      grader_(settings.limits, options.stop_at_goal) {}

Graded AnswerGrader::GradeStored(const Record& record, const Result& truth) {
  if (std::optional<Graded> invalid = WithoutTruth(truth)) return *std::move(invalid);
  const bool is_named = !settings_.answer_field.empty();
  if (record.answer == nullptr || (is_named && record.answer_field != AnswerField::kNamed)) {
    return {
        {Verdict::kMissing,
         is_named ? "no answer" : "the input stores no answer; give --answers or --answer-field"}};
  }
  const Answer& answer = *record.answer;
  switch (answer.kind) {
    case Answer::Kind::kText:
      return GradeReply(record, truth, answer.text);
    case Answer::Kind::kCells:
      return GradeClaim(record, truth, Claim{.kind = Claim::Kind::kCells, .cells = answer.cells},
                        {});
    case Answer::Kind::kPainted:
      return GradeClaim(record, truth,
                        Claim{.kind = Claim::Kind::kPainted, .painted = answer.painted}, {});
    case Answer::Kind::kCost:
      break;
  }
  Graded graded =
      GradeClaim(record, truth, AnswerParser::ParseCost(answer.text, record), answer.text);
  if (graded.grade.verdict == Verdict::kWrong && record.query.rules.moves != Moves::kOctile) {
    graded.grade.reason += "; published costs are for --moves octile";
  }
  return graded;
}

Graded AnswerGrader::GradeSubmitted(const Record& record, const Result& truth,
                                    const Submission& given) {
  if (std::optional<Graded> invalid = WithoutTruth(truth)) return *std::move(invalid);
  if (!given.fault.empty()) return {Unreadable(given.fault)};
  if (!given.absence.empty()) return {{Verdict::kMissing, std::string(given.absence)}};
  if (given.painted != nullptr) {
    return GradeClaim(record, truth, Claim{.kind = Claim::Kind::kPainted, .painted = given.painted},
                      {});
  }
  if (given.is_empty_string && HasRoute(truth) && truth.cost == Cost()) {
    return GradeClaim(record, truth, Claim{.kind = Claim::Kind::kMoves}, {});
  }
  // The length comes first, since a later answer would take the path's memory.
  const std::optional<Claim> length = parser_.Parse(given.length, record);
  Grade of_length;
  if (!given.length.empty()) {
    of_length = length ? grader_.Judge(record, truth, *length)
                       : Unreadable("cannot be read as a length, moves or cells: ", given.length);
  }
  Graded graded = GradeReply(record, truth, given.text);
  if (graded.grade.verdict != Verdict::kOptimal || of_length.verdict == Verdict::kOptimal)
    return graded;
  of_length.reason.insert(0, "the path is optimal, but not the length beside it: ");
  of_length.trail.reset();
  return {of_length, length, given.length};
}

Graded AnswerGrader::GradeReply(const Record& record, const Result& truth, std::string_view reply) {
  if (Trimmed(reply).empty()) return {{Verdict::kMissing, "no answer"}};
  const std::optional<std::string_view> text = options_.extraction.From(reply);
  if (!text || Trimmed(*text).empty())
    return {Unreadable("--extract finds no answer in the reply")};
  std::optional<Claim> claim = parser_.Parse(*text, record);
  // A reply that only quotes its maze has not said that there is no route.
  if (claim && claim->painted != nullptr && options_.extraction.kind != Extraction::Kind::kNone &&
      std::ranges::all_of(std::span(claim->painted, record.grid.word_count()),
                          std::logical_not())) {
    claim.reset();
  }
  return GradeClaim(record, truth, claim, Trimmed(*text));
}

Graded AnswerGrader::GradeClaim(const Record& record, const Result& truth,
                                const std::optional<Claim>& claim, std::string_view text) {
  using Expect = GradingOptions::Expect;
  if (!claim) return {Unreadable("cannot be read as a length, moves or cells: ", text), {}, text};
  const bool is_length = claim->kind == Claim::Kind::kLength;
  if (claim->kind != Claim::Kind::kDenial &&
      options_.expect == (is_length ? Expect::kPath : Expect::kLength)) {
    return {Unreadable(is_length ? "a path is expected, not a length: "
                                 : "a length is expected, not a path: ",
                       text),
            {},
            text};
  }
  return {grader_.Judge(record, truth, *claim), claim, text};
}

void AnswerGrader::FindRest(const Record& record, Graded& graded) {
  if (!graded.grade.trail) return;
  arena_.Reset();
  Result& result =
      graded.rest.emplace(Result{.status = Status::kSolved, .route = Result::Route::kFound});
  const std::optional<Record> rest = grader_.RestOf(record, *graded.grade.trail, arena_);
  if (!rest) return;
  if (!solver_) solver_.emplace(SolveOptions{.limits = settings_.limits});
  solver_->Solve({&*rest, 1}, {&result, 1}, arena_);
}

}  // namespace bitmaze
