// `check`: the first file has the mazes, and the second their submitted answers. With one file, its
// stored answers are audited. Each is graded as it stands, and again after an extraction.
#include <array>
#include <memory>

#include "app/jobs/grading/check_job.h"
#include "engine/errors.h"
#include "io/write/text_rows.h"
#include "tests/fuzz/fuzz_case.h"

namespace bitmaze {
namespace {

void FuzzAnswers(const FuzzCase& fuzz, const OptionValues& grading) {
  JobSpec spec;
  spec.settings = fuzz.settings;
  CheckJob job(fuzz.files.size() > 1 ? BytesInMemory(fuzz.files[1].content) : nullptr);
  ApplyOptions(job.options(), grading);
  job.Configure(spec);
  Batch batch;
  if (!ReadSoundRecords(fuzz.AsDocument(), spec.settings, batch)) return;
  try {
    job.Begin();
    if (job.NeedsPrepare()) job.Prepare(batch);
    const TextRows format(job.description().headings, "verdicts.jsonl", {});
    const std::unique_ptr<Worker> worker = job.NewWorker(format.NewWriter());
    for (bool done = worker->Process(batch); !done;) done = worker->Continue(batch);
    job.Finish(/*reached_end=*/true);
  } catch (const UsageError&) {
  } catch (const FileError&) {
  }
}

}  // namespace
}  // namespace bitmaze

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr std::array kExtractions = {"auto",  "auto",  "auto",   "boxed",
                                       "fence", "tag:a", "after:="};
  if (const auto fuzz = bitmaze::ParseFuzzCase(data, size)) {
    bitmaze::FuzzAnswers(*fuzz, {});
    bitmaze::OptionValues grading = {{"extract", kExtractions[size % kExtractions.size()]},
                                     {"columns", "+fault,extracted,legal_moves,remaining,score"}};
    if (size % 2 == 0) grading.emplace_back("stop-at-goal", "");
    if (size % 3 == 0 && fuzz->files.size() > 1) grading.emplace_back("samples", "");
    bitmaze::FuzzAnswers(*fuzz, grading);
  }
  return 0;
}
