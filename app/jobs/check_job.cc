#include "app/jobs/check_job.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/grading/grader.h"
#include "io/formats/answers/answer_text.h"
#include "io/formats/answers/answers_beside.h"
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

struct CheckRow {
  const Record& record;
  const Result& truth;
  const Grade& grade;
  const std::optional<Claim>& claim;  // Empty if there is no answer that can be read.
  Unit unit;
  TextBuffer& scratch;
};

// The length that the answer states, or that its path has.
Value SubmittedField(const CheckRow& row) {
  if (!row.claim) return {};
  TextBuffer& out = row.scratch;
  out.Clear();
  if (row.grade.cost) {
    AppendLength(row.record, *row.grade.cost, row.unit, out);
  } else if (row.claim->kind == Claim::Kind::kLength) {
    constexpr double kLargestWhole = 1e15;
    const double length = row.claim->length + (row.unit == Unit::kCells ? 1 : 0);
    if (std::abs(length) < kLargestWhole && length == std::floor(length)) {
      out.AppendNumber(static_cast<int64_t>(length));
    } else {
      out.Append(absl::StrFormat("%.15g", length));
    }
  } else if (row.claim->kind == Claim::Kind::kDenial || row.grade.verdict == Verdict::kOptimal) {
    out.Append("-1");  // An empty path is right only where there is no route.
  }
  return out.view();
}

constexpr Column<CheckRow> kCheckColumns[] = {
    kSourceColumn<CheckRow>,
    kIndexColumn<CheckRow>,
    kQueryColumn<CheckRow>,
    {"verdict", ColumnType::kWord,
     [](const CheckRow& row) { return Value(kVerdictNames[static_cast<int>(row.grade.verdict)]); }},
    {"length", ColumnType::kLength,
     [](const CheckRow& row) { return LengthField(row.record, row.truth, row.unit); }},
    {"submitted", ColumnType::kDecimal, SubmittedField},
    {"reason", ColumnType::kText,
     [](const CheckRow& row) { return Value(std::string_view(row.grade.reason)); }},
};

Columns<CheckRow> CheckColumnsOf(const JobSpec& spec) {
  return ChooseColumns<CheckRow>(kCheckColumns, "", spec.has_queries());
}

class CheckWorker : public Worker {
 public:
  CheckWorker(JobSpec& spec, const AnswerFile* answers, std::unique_ptr<RowWriter> writer)
      : spec_(spec),
        answers_(answers),
        solver_({.kernel = spec.kernel, .limits = spec.settings.limits}),
        parser_(spec.settings),
        grader_(spec.settings.limits),
        rows_(CheckColumnsOf(spec), std::move(writer)) {}

  bool Process(Batch& batch) override {
    for (const Record& record : batch.records) {
      if (record.answer_field != AnswerField::kAmbiguous) continue;
      throw UsageError(AmbiguousAnswerCause(Printable(record.origin->file)));
    }
    SolveBatch(solver_, spec_, batch);
    next_ = 0;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    const int64_t began = NowNs();
    const size_t count = batch.records.size();
    rows_.Begin(batch);
    for (bool has_room = true; next_ < count && has_room; ++next_) {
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
      has_room = rows_.Write({record, truth, grade, claim_, spec_.settings.unit, scratch_});
    }
    rows_.End();
    batch.statistics.solve_ns += NowNs() - began;
    return next_ == count;
  }

 private:
  Grade GradeStored(const Record& record, const Result& truth) {
    if (!spec_.settings.answer_field.empty() &&
        (record.answer == nullptr || record.answer_field != AnswerField::kNamed)) {
      return {Verdict::kMissing, "no answer"};
    }
    if (record.answer == nullptr) {
      return {Verdict::kMissing, "the input stores no answer; give --answers or --answer-field"};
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

  JobSpec& spec_;
  const AnswerFile* answers_;
  Solver solver_;
  AnswerParser parser_;
  Grader grader_;
  RowOutput<CheckRow> rows_;
  TextBuffer scratch_;
  size_t next_ = 0;             // The first record without a row.
  std::optional<Claim> claim_;  // Its answer, once that has been read.
};

}  // namespace

std::vector<Heading> CheckJob::AllHeadings() { return HeadingsOf(kCheckColumns); }

Options CheckJob::options() {
  return {TextOption("answers", "FILE",
                     "grade these: one a line, CSV, JSON Lines or .npy (default: the input's own)",
                     answers_path_),
          TextOption("answers-ext", ".EXT",
                     "grade the file beside each input that has this extension, as 1.ans for 1.in",
                     answers_extension_),
          TextOption("answer-field", "A.B",
                     "the field to grade, in --answers or else in the mazes' own records (default: "
                     "path, answer or length)",
                     answer_field_)};
}

void CheckJob::Configure(JobSpec& spec) {
  RequireKernelFits(spec.kernel, spec.settings, kLengthJob);
  spec_ = &spec;
  if (answers_path_ == "-" && std::ranges::count(spec.inputs.paths, "-") > 0) {
    throw UsageError("the mazes and the answers cannot both come from stdin");
  }
  spec.settings.wants_answers =
      answers_path_.empty() && answer_bytes_ == nullptr && answers_extension_.empty();
  spec.settings.answer_field = answer_field_;
  description_ = {.command = "check",
                  .headings = HeadingsOf(CheckColumnsOf(spec)),
                  .tally_names = {kVerdictNames.begin(), kVerdictNames.end()},
                  .tallies_are_shares = true};
  if (!answer_field_.empty()) description_.graded_field = answer_field_;
  if (!answers_path_.empty()) description_.other_inputs = {answers_path_};
  if (!answers_extension_.empty()) FindAnswersBeside(spec);
}

// The files of answers are inputs, which no output may replace, but they are not mazes.
void CheckJob::FindAnswersBeside(JobSpec& spec) {
  if (!answers_path_.empty() || answer_bytes_ != nullptr || !answer_field_.empty()) {
    throw UsageError("--answers-ext cannot be combined with --answers or --answer-field");
  }
  if (!answers_extension_.starts_with('.')) answers_extension_.insert(0, ".");
  std::vector<std::string>& paths = spec.inputs.paths;
  std::erase_if(paths, [&](const std::string& path) { return path.ends_with(answers_extension_); });
  if (paths.empty() || std::ranges::count(paths, "-") > 0) {
    throw UsageError("--answers-ext needs files or folders of mazes, beside which the answers lie");
  }
  description_.other_inputs = AnswerFilesAmong(paths, answers_extension_);
  spec.outputs = description_.other_inputs;
}

void CheckJob::Begin() {
  lacks_field_.reset();
  if (spec_->settings.wants_answers) return;
  answers_ = !answers_extension_.empty()
                 ? OpenAnswersBeside(answers_extension_, spec_->settings.limits)
                 : OpenAnswerFile(answer_bytes_ != nullptr ? "<answers>" : answers_path_,
                                  answer_bytes_, spec_->settings);
  coverage_ = {};
}

std::unique_ptr<Worker> CheckJob::NewWorker(std::unique_ptr<RowWriter> writer) {
  return std::make_unique<CheckWorker>(*spec_, answers_.get(), std::move(writer));
}

// Only a file that this run has read from its first record on can be judged.
void CheckJob::NoteAnswerField(const Record& record) {
  if (record.index == 0) {
    RequireAnswerField();
    lacks_field_ = record.origin->file;
  }
  // A file with no readable maze gets its own message.
  const bool is_unread = record.index == 0 && record.refusal != Refusal::kNone;
  if (record.answer_field == AnswerField::kNamed || is_unread) lacks_field_.reset();
}

void CheckJob::RequireAnswerField() const {
  if (lacks_field_) throw UsageError(NoAnswerFieldCause(Printable(*lacks_field_), answer_field_));
}

void CheckJob::Prepare(Batch& batch) {
  if (answers_ == nullptr) {
    for (const Record& record : batch.records) NoteAnswerField(record);
    return;
  }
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
  if (reached_end) RequireAnswerField();
  if (answers_ == nullptr) return {};
  // A run that saw no record, as after a late resume, does not know where the end is.
  coverage_.to_end = reached_end && coverage_.end_ordinal > 0;
  return answers_->Finish(coverage_);
}

}  // namespace bitmaze
