#include <memory>

#include "app/cli/command.h"
#include "app/cli/run.h"
#include "app/jobs/grading/check_job.h"

namespace bitmaze {

Command CheckCommand() {
  return RowCommand(
      {.name = "check",
       .rank = 2,
       .summary = "audit the answers stored in a dataset, or grade submitted ones",
       .examples = "bitmaze check dataset.jsonl\n"
                   "bitmaze check mazes.txt --answers model.txt\n"
                   "bitmaze check log.jsonl --answer-field completion --extract auto --columns "
                   "+fault,score\n"
                   "bitmaze check all__inputs.npy --answers predictions.npy -o verdicts.csv\n"},
      std::make_shared<CheckJob>());
}

}  // namespace bitmaze
