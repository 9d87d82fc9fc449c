// The baseline for speed: the queue of search/byte_queue.h, with no branch even in corridors.

#include "engine/search/byte_queue.h"

namespace bitmaze {

Kernel BranchlessKernel() {
  return {.name = "branchless",
          .summary = "a tuned queue on a byte grid: the baseline",
          .skills = kByteQueueSkills,
          .accepts_text = "up to 2^31 cells, counting a border",
          .accepts = FitsByteQueue,
          .scratch_bytes = [](const Task& task) { return 5 * PaddedCells(task.grid); },
          .make = [] { return MakeByteQueue(/*branches_in_corridors=*/false); }};
}

}  // namespace bitmaze
