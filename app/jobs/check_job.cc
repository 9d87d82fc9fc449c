#include "app/jobs/check_job.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "app/jobs/row_prefix.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/grading/grader.h"
#include "io/formats/answers/answer_text.h"
#include "io/formats/tables/csv_row.h"
#include "io/read/messages.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

struct Submissions : Attachment {
  std::vector<Submission> items;  // One for each record of the batch.
};

Grade Unreadable(std::string_view text) {
  constexpr size_t kShownBytes = 40;
  text = Trimmed(text);
  size_t size = std::min(text.size(), kShownBytes);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  return {Verdict::kIllegal, Cat("cannot be read as a length, moves or cells: ",
                                 Printable(text.substr(0, size)), size < text.size() ? "..." : "")};
}

class CheckWorker : public Worker {
 public:
  CheckWorker(const Settings& settings, const CheckOptions& options, const AnswerFile* answers)
      : unit_(settings.unit),
        answers_(answers),
        solver_({.kernel = options.kernel, .limits = settings.limits}),
        parser_(settings),
        grader_(settings.limits),
        prefix_(settings, options.raw_text) {}

  bool Process(Batch& batch) override {
    const int64_t began = NowNs();
    batch.results.resize(batch.records.size());
    solver_.Solve(batch.records, batch.results, batch.arena);
    batch.statistics.solve_ns += NowNs() - began;
    prefix_.ForgetOrigin();
    next_ = 0;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    const int64_t began = NowNs();
    const size_t count = batch.records.size();
    for (; next_ < count && batch.rows.size() + batch.messages.size() <= kPauseBytes; ++next_) {
      const Record& record = batch.records[next_];
      const Result& truth = batch.results[next_];
      claim_.reset();
      const Grade grade = !HasRoute(truth) && !HasNoRoute(truth)
                              ? Grade{Verdict::kInvalid, std::string(truth.error)}
                          : answers_ == nullptr ? GradeStored(record, truth)
                                                : GradeSubmitted(record, truth, batch);
      Account(record, truth, batch);
      ++batch.statistics.tallies[static_cast<int>(grade.verdict)];
      if (grade.verdict != Verdict::kOptimal) ++batch.statistics.failures;
      AppendRow(record, truth, grade, batch.rows);
    }
    batch.statistics.solve_ns += NowNs() - began;
    return next_ == count;
  }

 private:
  Grade GradeStored(const Record& record, const Result& truth) {
    if (record.answer == nullptr) {
      return {Verdict::kMissing, "the input stores no answer; --answers names a file of them"};
    }
    const Answer& answer = *record.answer;
    switch (answer.kind) {
      case Answer::Kind::kText:
        return GradeText(record, truth, answer.text);
      case Answer::Kind::kCost:
        return GradeCost(record, truth, answer.text);
      case Answer::Kind::kCells:
        claim_ = {.kind = Claim::Kind::kCells, .cells = answer.cells};
        break;
      case Answer::Kind::kPainted:
        claim_ = {.kind = Claim::Kind::kPainted, .painted = answer.painted};
        break;
    }
    return grader_.Judge(record, truth, *claim_);
  }

  Grade GradeSubmitted(const Record& record, const Result& truth, Batch& batch) {
    Submission& given = static_cast<Submissions&>(*batch.job_state).items[next_];
    answers_->Load(record, batch.first_ordinal + static_cast<int64_t>(next_), batch.arena, given);
    if (!given.fault.empty()) return {Verdict::kIllegal, std::string(given.fault)};
    if (!given.absence.empty()) return {Verdict::kMissing, std::string(given.absence)};
    if (given.painted != nullptr) {
      claim_ = {.kind = Claim::Kind::kPainted, .painted = given.painted};
      return grader_.Judge(record, truth, *claim_);
    }
    Grade grade = GradeText(record, truth, given.text);
    if (grade.verdict != Verdict::kOptimal || given.length.empty()) return grade;
    grade = GradeText(record, truth, given.length);
    if (grade.verdict != Verdict::kOptimal) {
      grade.reason = "the path is optimal, but not the length beside it: " + grade.reason;
    }
    return grade;
  }

  Grade GradeText(const Record& record, const Result& truth, std::string_view text) {
    if (Trimmed(text).empty()) return {Verdict::kMissing, "no answer"};
    claim_ = parser_.Parse(text, record);
    return claim_ ? grader_.Judge(record, truth, *claim_) : Unreadable(text);
  }

  Grade GradeCost(const Record& record, const Result& truth, std::string_view text) {
    claim_ = AnswerParser::ParseCost(text, record);
    if (!claim_) return Unreadable(text);
    Grade grade = grader_.Judge(record, truth, *claim_);
    if (grade.verdict == Verdict::kWrong && record.query.rules.moves != Moves::kOctile) {
      grade.reason += "; published costs are for --moves octile";
    }
    return grade;
  }

  void AppendRow(const Record& record, const Result& truth, const Grade& grade, TextBuffer& out) {
    prefix_.Append(record, out);
    out.Append(kVerdictNames[static_cast<int>(grade.verdict)]);
    out.Append(',');
    if (HasRoute(truth)) AppendLength(record, truth.cost, unit_, out);
    if (HasNoRoute(truth)) out.Append("-1");
    out.Append(',');
    if (claim_) AppendSubmitted(record, grade, out);
    out.Append(',');
    AppendCsvText(grade.reason, /*raw=*/false, out);
    out.Append('\n');
  }

  void AppendSubmitted(const Record& record, const Grade& grade, TextBuffer& out) const {
    if (grade.cost) return AppendLength(record, *grade.cost, unit_, out);
    if (claim_->kind != Claim::Kind::kLength) {
      // An empty path is right only where there is no route.
      const bool says_no_route =
          claim_->kind == Claim::Kind::kDenial || grade.verdict == Verdict::kOptimal;
      return out.Append(says_no_route ? "-1" : "");
    }
    constexpr double kLargestWhole = 1e15;
    const double length = claim_->length + (unit_ == Unit::kCells ? 1 : 0);
    if (std::abs(length) < kLargestWhole && length == std::floor(length)) {
      return out.AppendNumber(static_cast<int64_t>(length));
    }
    out.Append(absl::StrFormat("%.15g", length));
  }

  Unit unit_;
  const AnswerFile* answers_;
  Solver solver_;
  AnswerParser parser_;
  Grader grader_;
  RowPrefix prefix_;
  size_t next_ = 0;             // The first record without a row.
  std::optional<Claim> claim_;  // Its answer, once that has been read.
};

}  // namespace

Options CheckJobOptions(CheckOptions& options) {
  return {TextOption("answers", "FILE",
                     "grade these: one a line, CSV, JSON Lines or .npy (default: the input's own)",
                     options.answers)};
}

CheckJob::CheckJob(Settings settings, CheckOptions options)
    : settings_(std::move(settings)), options_(std::move(options)) {
  if (options_.answers.empty() && options_.answer_bytes == nullptr) return;
  answers_ = OpenAnswerFile(options_.answers.empty() ? "answers" : options_.answers,
                            std::move(options_.answer_bytes), settings_);
}

std::string CheckJob::Header() const {
  return Cat(PrefixHeadings(settings_), "verdict,length,submitted,reason\n");
}

std::vector<std::string_view> CheckJob::TallyNames() {
  return {kVerdictNames.begin(), kVerdictNames.end()};
}

std::unique_ptr<Worker> CheckJob::NewWorker() {
  return std::make_unique<CheckWorker>(settings_, options_, answers_.get());
}

void CheckJob::Prepare(Batch& batch) {
  if (batch.job_state == nullptr) batch.job_state = std::make_unique<Submissions>();
  std::vector<Submission>& items = static_cast<Submissions&>(*batch.job_state).items;
  items.clear();
  int64_t ordinal = batch.first_ordinal;
  for (const Record& record : batch.records) {
    if (ordinal == 0) coverage_.from_start = true;
    items.push_back(answers_->Find(record, ordinal, batch.arena));
    coverage_.end_ordinal = ++ordinal;
  }
}

Remarks CheckJob::Finish(bool reached_end) {
  if (answers_ == nullptr) return {};
  // A run that saw no record, as after a late resume, does not know where the end is.
  coverage_.to_end = reached_end && coverage_.end_ordinal > 0;
  return answers_->Finish(coverage_);
}

}  // namespace bitmaze
