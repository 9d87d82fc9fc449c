// `check`: the first file has the mazes, and the second their submitted answers. With one file, its
// stored answers are audited.
#include <memory>

#include "app/jobs/check_job.h"
#include "engine/errors.h"
#include "tests/fuzz/fuzz_case.h"

namespace bitmaze {
namespace {

void FuzzAnswers(FuzzCase fuzz) {
  CheckOptions options;
  if (fuzz.files.size() > 1) {
    options.answers = "answers-" + fuzz.files[1].name;
    options.answer_bytes = BytesInMemory(fuzz.files[1].content);
  }
  fuzz.settings.wants_answers = fuzz.files.size() == 1;
  Batch batch;
  if (!ReadSoundRecords(fuzz.AsDocument(), fuzz.settings, batch)) return;
  try {
    CheckJob job(fuzz.settings, options);
    if (job.NeedsPrepare()) job.Prepare(batch);
    const std::unique_ptr<Worker> worker = job.NewWorker();
    for (bool done = worker->Process(batch); !done;) done = worker->Continue(batch);
    job.Finish(/*reached_end=*/true);
  } catch (const UsageError&) {
  } catch (const FileError&) {
  }
}

}  // namespace
}  // namespace bitmaze

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (const auto fuzz = bitmaze::ParseFuzzCase(data, size)) bitmaze::FuzzAnswers(*fuzz);
  return 0;
}
