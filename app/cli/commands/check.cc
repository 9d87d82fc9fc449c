#include <algorithm>
#include <memory>

#include "app/cli/command.h"
#include "app/cli/run.h"
#include "app/jobs/check_job.h"
#include "engine/errors.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

int RunCheck(const Invocation& invocation, RunOptions& run, CheckOptions& check) {
  const bool named =
      std::ranges::count(invocation.values, "answers", &OptionValues::value_type::first) > 0;
  // An unset shell variable would otherwise turn the grading of a model into an audit.
  if (named && check.answers.empty()) throw UsageError("--answers needs the name of a file");
  if (check.answers == "-" && std::ranges::count(invocation.operands, "-") > 0) {
    throw UsageError("the mazes and the answers cannot both come from stdin");
  }
  run.settings.wants_answers = !named;
  check.kernel = run.kernel;
  check.raw_text = run.raw_text;
  CheckJob job(run.settings, check);
  RunPlan plan = {.command = "check",
                  .header = job.Header(),
                  .job = &job,
                  .tally_names = CheckJob::TallyNames(),
                  .tallies_are_shares = true};
  if (named) plan.other_inputs.push_back(check.answers);
  plan.finish = [&job](bool reached_end) {
    const Remarks remarks = job.Finish(reached_end);
    Tell(remarks.text);
    return remarks.failed;
  };
  return Run(invocation, run, plan);
}

}  // namespace

Command CheckCommand() {
  struct State {
    RunOptions run;
    CheckOptions check;
  };
  const auto state = std::make_shared<State>();
  Command command = {
      .name = "check",
      .rank = 2,
      .summary = "audit the answers stored in a dataset, or grade submitted ones",
      .examples =
          "bitmaze check dataset.jsonl\n"
          "bitmaze check mazes.txt --answers model.txt\n"
          "bitmaze check all__inputs.npy --answers predictions.npy -o verdicts.csv\n",
      .options = CheckJobOptions(state->check),
  };
  AppendOptions(command.options, CommonOptions(state->run));
  command.run = [state](const Invocation& invocation) {
    return RunCheck(invocation, state->run, state->check);
  };
  return command;
}

}  // namespace bitmaze
