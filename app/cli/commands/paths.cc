#include <memory>

#include "app/cli/command.h"
#include "app/cli/run.h"
#include "app/jobs/paths_job.h"

namespace bitmaze {

Command PathsCommand() {
  struct State {
    RunOptions run;
    PathsOptions paths;
  };
  const auto state = std::make_shared<State>();
  Command command = {
      .name = "paths",
      .rank = 1,
      .summary = "list the shortest paths, or all the simple ones",
      .examples =
          "bitmaze paths maze.txt\n"
          "bitmaze paths maze.txt --kind simple --limit 0\n"
          "bitmaze paths mazes.npy --sample 5 --seed 1 -o labels.csv\n",
      .options = PathsJobOptions(state->paths),
  };
  AppendOptions(command.options, CommonOptions(state->run));
  command.run = [state](const Invocation& invocation) {
    state->paths.raw_text = state->run.raw_text;
    PathsJob job(state->run.settings, state->paths);
    return Run(invocation, state->run,
               {.command = "paths",
                .header = job.Header(),
                .job = &job,
                .tally_names = PathsJob::TallyNames()});
  };
  return command;
}

}  // namespace bitmaze
