#include <memory>

#include "app/cli/command.h"
#include "app/cli/run.h"
#include "app/jobs/paths_job.h"

namespace bitmaze {

Command PathsCommand() {
  return RowCommand({.name = "paths",
                     .rank = 1,
                     .summary = "list the shortest paths, or all the simple ones",
                     .examples = "bitmaze paths maze.txt\n"
                                 "bitmaze paths maze.txt --kind simple --limit 0\n"
                                 "bitmaze paths mazes.npy --sample 5 --seed 1 -o labels.csv\n"},
                    std::make_shared<PathsJob>());
}

}  // namespace bitmaze
