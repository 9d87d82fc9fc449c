#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/pipeline.h"
#include "io/formats/answers/answer_file.h"
#include "io/read/bytes/bytes.h"
#include "io/read/options.h"
#include "io/read/settings.h"

namespace bitmaze {

struct CheckOptions {
  // The file of submitted answers, or "-". Empty: audit the answers that the records hold.
  std::string answers;
  std::shared_ptr<Bytes> answer_bytes;  // If set, the content of that file, which is only a name.
  std::string kernel = "auto";
  bool raw_text = false;
};

// --answers. It writes to `options`.
Options CheckJobOptions(CheckOptions& options);

// Writes one CSV row for each record, with its verdict. An object serves one run.
class CheckJob : public Job {
 public:
  // Throws FileError or UsageError. The source's settings need `wants_answers` for an audit.
  CheckJob(Settings settings, CheckOptions options);

  std::string Header() const;                         // With its line end.
  static std::vector<std::string_view> TallyNames();  // The verdicts.

  std::unique_ptr<Worker> NewWorker() override;
  bool NeedsPrepare() const override { return answers_ != nullptr; }
  void Prepare(Batch& batch) override;

  // After the run. `reached_end` says that no record follows the last one that it saw.
  Remarks Finish(bool reached_end);

 private:
  Settings settings_;
  CheckOptions options_;
  std::unique_ptr<AnswerFile> answers_;
  Coverage coverage_;
};

}  // namespace bitmaze
