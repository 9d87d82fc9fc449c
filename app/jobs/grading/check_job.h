#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/jobs/grading/check_columns.h"
#include "app/jobs/row_job.h"
#include "io/formats/answers/answer_file.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {

// Writes one row for each answer, with its verdict.
class CheckJob : public RowJob {
 public:
  // `answers` stands in for the content of a file that --answers would name.
  explicit CheckJob(std::shared_ptr<Bytes> answers = nullptr) : answer_bytes_(std::move(answers)) {}

  Options options() override;
  void Configure(JobSpec& spec) override;

  void Begin() override;
  std::unique_ptr<Worker> NewWorker(std::unique_ptr<RowWriter> writer) override;
  bool NeedsPrepare() const override { return answers_ != nullptr || !answer_field_.empty(); }
  void Prepare(Batch& batch) override;
  bool NeedsEveryRecord() const override { return NeedsPrepare(); }
  Remarks Finish(bool reached_end) override;

 private:
  class CheckWorker;

  void ChooseGroups();
  void FindAnswersBeside(JobSpec& spec);
  void NoteAnswerField(const Record& record);
  void RequireAnswerField() const;

  std::string answers_path_;  // Or "-". Empty: audit the answers that the records hold.
  std::shared_ptr<Bytes> answer_bytes_;
  std::string answer_field_;
  std::string answers_extension_;

  GradingOptions grading_;
  std::string column_list_;
  bool has_samples_ = false;
  std::string group_by_;

  Columns<CheckRow> columns_;
  Columns<CheckRow> group_column_;  // Empty if the groups are those of a kept field.
  JobSpec* spec_ = nullptr;
  std::unique_ptr<AnswerFile> answers_;
  Coverage coverage_;
  std::optional<std::string> lacks_field_;  // The current file, until a record has --answer-field.
};

}  // namespace bitmaze
