#include <memory>
#include <string>

#include "app/cli/command.h"
#include "app/cli/run.h"
#include "app/jobs/solve_job.h"
#include "engine/errors.h"
#include "io/write/columns.h"

namespace bitmaze {
namespace {

struct SolveArguments {
  RunOptions run;
  Request request;
  std::string distances;
  bool to_goal = false;
};

std::unique_ptr<SideOutput> DistancesOf(const SolveArguments& arguments) {
  const Settings& settings = arguments.run.settings;
  if (arguments.distances.empty()) {
    if (arguments.to_goal) throw UsageError("--distances-to-goal needs --distances OUT.npy");
    return nullptr;
  }
  if (arguments.distances == "-") throw UsageError("--distances needs a file, not stdout");
  if (settings.keys || settings.breaks.value_or(0) > 0) {
    throw UsageError("--distances cannot be combined with --keys or --break");
  }
  return NewDistancesOutput(arguments.to_goal);
}

int RunSolve(const Invocation& invocation, SolveArguments& arguments) {
  RunOptions& run = arguments.run;
  run.settings.needs_start = !arguments.to_goal;
  const std::unique_ptr<SideOutput> side = DistancesOf(arguments);
  SolveJob job(LayOutRows(arguments.request, run.settings, run.kernel), run.raw_text, side.get());
  return Run(invocation, run,
             {.command = "solve",
              .header = job.header(),
              .job = &job,
              .side_path = arguments.distances,
              .side = side.get()});
}

}  // namespace

Command SolveCommand() {
  const auto arguments = std::make_shared<SolveArguments>();
  Options options = RequestOptions(arguments->request);
  options.push_back(TextOption("distances", "OUT.npy",
                               "write each cell's distance from the start, as int32",
                               arguments->distances));
  options.push_back(FlagOption("distances-to-goal",
                               "measure --distances to the goal; no start is needed",
                               arguments->to_goal));
  AppendOptions(options, CommonOptions(arguments->run));
  return {.name = "solve",
          .rank = 0,
          .summary = "write one CSV row for each maze or query",
          .examples =
              "bitmaze solve mazes.txt\n"
              "bitmaze solve grid.json --wall 0 --from 0,0 --to 3,4 --columns +path\n"
              "bitmaze solve city.map --queries trips.csv\n"
              "bitmaze solve dataset/ --shard 3/8 -o part-3.csv --resume\n",
          .options = std::move(options),
          .run = [arguments](const Invocation& given) { return RunSolve(given, *arguments); }};
}

}  // namespace bitmaze
