#include <memory>

#include "app/cli/command.h"
#include "app/cli/run.h"
#include "app/jobs/solve_job.h"

namespace bitmaze {

Command SolveCommand() {
  const auto job = std::make_shared<SolveJob>();
  return RowCommand(
      {.name = "solve",
       .rank = 0,
       .summary = "write one row for each maze or query",
       .examples =
           "bitmaze solve mazes.txt\n"
           "bitmaze solve grid.json --wall 0 --from 0,0 --to 3,4 --columns +path\n"
           "bitmaze solve city.map --queries trips.csv -o trips.jsonl.gz\n"
           "bitmaze solve train.txt --labels walls,optimal_moves --labels-dir labels --pad 32\n"
           "bitmaze solve dataset/ --shard 3/8 -o part-3.csv --resume\n",
       .options = job->arrays().options()},
      job);
}

}  // namespace bitmaze
