#include "app/jobs/grading/check_job.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "io/formats/answers/answers_beside.h"
#include "io/read/messages.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

struct Submissions : Attachment {
  std::vector<Submission> items;  // One for each record of the batch.
};

}  // namespace

class CheckJob::CheckWorker : public Worker {
 public:
  CheckWorker(CheckJob& job, std::unique_ptr<RowWriter> writer)
      : job_(job),
        spec_(*job.spec_),
        needs_rest_(WantedBy(job.columns_).rest || WantedBy(job.group_column_).rest),
        solver_({.kernel = spec_.kernel, .limits = spec_.settings.limits}),
        grader_(job.grading_, spec_.settings),
        rows_(job.columns_, std::move(writer)) {}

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
    for (bool has_room = true; next_ < count && has_room; ++next_) has_room = GradeRecord(batch);
    rows_.End();
    batch.statistics.solve_ns += NowNs() - began;
    return next_ == count;
  }

 private:
  // False if the batch must be written before the next record.
  bool GradeRecord(Batch& batch) {
    const Record& record = batch.records[next_];
    const Result& truth = batch.results[next_];
    Account(record, truth, batch);
    if (job_.answers_ == nullptr) return Write(grader_.GradeStored(record, truth), 0, batch);
    Submission& first = static_cast<Submissions&>(*batch.job_state).items[next_];
    if (HasRoute(truth) || HasNoRoute(truth)) {
      job_.answers_->Load(record, batch.first_ordinal + static_cast<int64_t>(next_), batch.arena,
                          first);
    }
    bool has_room = true;
    int64_t samples = 0;
    int64_t right = 0;
    for (const Submission* given = &first; given != nullptr; given = given->next) {
      Graded graded = grader_.GradeSubmitted(record, truth, *given);
      right += graded.grade.verdict == Verdict::kOptimal ? 1 : 0;
      has_room = Write(std::move(graded), samples++, batch);
    }
    if (job_.has_samples_ && (HasRoute(truth) || HasNoRoute(truth)))
      ++batch.statistics.samples[{samples, right}];
    return has_room;
  }

  bool Write(Graded graded, int64_t sample, Batch& batch) {
    const Record& record = batch.records[next_];
    if (needs_rest_) grader_.FindRest(record, graded);
    const CheckRow row = {record, batch.results[next_], graded,
                          sample, spec_.settings.unit,  scratch_};
    const auto verdict = static_cast<int>(graded.grade.verdict);
    ++batch.statistics.tallies[verdict];
    if (graded.grade.verdict != Verdict::kOptimal) ++batch.statistics.failures;
    if (!job_.group_by_.empty()) ++batch.statistics.groups[GroupOf(row)][verdict];
    return rows_.Write(row);
  }

  std::string GroupOf(const CheckRow& row) const {
    if (job_.group_column_.empty()) {
      const std::vector<KeptField>& fields = job_.kept().fields();
      const auto place =
          std::ranges::find(fields, job_.group_by_, &KeptField::name) - fields.begin();
      return std::string(row.record.kept == nullptr ? "" : (*row.record.kept)[place].text);
    }
    const Value value = job_.group_column_[0].get(row);
    return value.is_integer() ? Cat(value.integer())
           : value.is_cost()  ? Cat(value.cost())
                              : Cat(value.text());
  }

  CheckJob& job_;
  JobSpec& spec_;
  const bool needs_rest_;
  Solver solver_;
  AnswerGrader grader_;
  RowOutput<CheckRow> rows_;
  std::array<TextBuffer, 2> scratch_;
  size_t next_ = 0;  // The first record without a row.
};

Options CheckJob::options() {
  Options options = {
      TextOption("answers", "FILE",
                 "grade these: one a line, CSV, JSON Lines or .npy (default: the input's own)",
                 answers_path_),
      TextOption("answers-ext", ".EXT",
                 "grade the file beside each input that has this extension, as 1.ans for 1.in",
                 answers_extension_),
      TextOption("answer-field", "A.B",
                 "the field to grade, in --answers or else in the mazes' own records (default: "
                 "path, answer or length)",
                 answer_field_)};
  AppendOptions(options, grading_.options());
  options.push_back(FlagOption("samples", "grade several keyed answers to a maze, and give pass@k",
                               has_samples_));
  options.push_back(TextOption("group-by", "FIELD",
                               "give the summary for each value of a column or of a record's field",
                               group_by_));
  options.push_back(ColumnsOption(CheckColumns(), column_list_));
  return options;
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
  if (has_samples_ && answers_path_.empty() && answer_bytes_ == nullptr) {
    throw UsageError("--samples needs --answers, with an index or an id on each");
  }
  columns_ = ChooseColumns(CheckColumns(), column_list_, spec.has_queries(), has_samples_);
  if (!group_by_.empty()) ChooseGroups();
  description_ = {.command = "check",
                  .headings = HeadingsOf(columns_),
                  .tally_names = {kVerdictNames.begin(), kVerdictNames.end()},
                  .tallies_are_shares = true};
  if (!answer_field_.empty()) description_.graded_field = answer_field_;
  if (!answers_path_.empty()) description_.other_inputs = {answers_path_};
  if (!answers_extension_.empty()) FindAnswersBeside(spec);
}

void CheckJob::ChooseGroups() {
  const auto column = std::ranges::find(CheckColumns(), group_by_, &Column<CheckRow>::name);
  if (column != CheckColumns().end()) {
    group_column_ = {*column};
  } else {
    kept().Add(group_by_);
  }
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
                                  answer_bytes_, spec_->settings, has_samples_);
  coverage_ = {};
}

std::unique_ptr<Worker> CheckJob::NewWorker(std::unique_ptr<RowWriter> writer) {
  return std::make_unique<CheckWorker>(*this, std::move(writer));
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
