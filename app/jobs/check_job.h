#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "app/jobs/row_job.h"
#include "io/formats/answers/answer_file.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {

// Writes one row for each record, with its verdict.
class CheckJob : public RowJob {
 public:
  static std::vector<Heading> AllHeadings();

  // `answers` stands in for the content of a file that --answers would name.
  explicit CheckJob(std::shared_ptr<Bytes> answers = nullptr) : answer_bytes_(std::move(answers)) {}

  Options options() override;
  void Configure(JobSpec& spec) override;

  void Begin() override;
  std::unique_ptr<Worker> NewWorker(std::unique_ptr<RowWriter> writer) override;
  bool NeedsPrepare() const override { return answers_ != nullptr; }
  void Prepare(Batch& batch) override;
  bool NeedsEveryRecord() const override { return answers_ != nullptr; }
  Remarks Finish(bool reached_end) override;

 private:
  std::string answers_path_;  // Or "-". Empty: audit the answers that the records hold.
  std::shared_ptr<Bytes> answer_bytes_;

  JobSpec* spec_ = nullptr;
  std::unique_ptr<AnswerFile> answers_;
  Coverage coverage_;
};

}  // namespace bitmaze
