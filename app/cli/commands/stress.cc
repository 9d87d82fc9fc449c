#include "app/jobs/stress/stress.h"

#include <unistd.h>

#include <memory>

#include "app/cli/command.h"
#include "app/cli/file_options.h"
#include "app/cli/running/interrupts.h"
#include "app/cli/running/progress_bar.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/generate/maze_style.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "io/read/messages.h"
#include "io/write/output_file.h"
#include "io/write/summary.h"

namespace bitmaze {
namespace {

struct StressState {
  StressPlan plan;
  JobSpec spec;
  FileOptions files;
};

// Before any maze is tried, so that a long run does not end in a refusal.
void CheckStressOutput(StressState& state) {
  DatasetPlan mazes = state.plan.mazes;
  mazes.recipe.rows = mazes.recipe.cols = 1;
  mazes.Settle(state.spec);
  const MazeStyle style = StyleOf(mazes, /*alone=*/true);
  const auto resembles = [&](std::string_view head) { return StartsAsMazesIn(style, head); };
  CheckRunFiles({}, {}, {{state.files.output, resembles}}, state.files.force);
}

int RunStress(const Invocation& invocation, StressState& state) {
  const int64_t began = NowNs();
  StressPlan& plan = state.plan;
  plan.command = invocation.operands;
  plan.limits.stop = &StopFlag();
  state.spec.Validate();
  CheckStressOutput(state);
  CatchInterrupts();
  const bool shows_progress = !state.files.quiet && isatty(STDERR_FILENO) != 0;
  ProgressBar bar;
  const std::optional<StressFailure> failure = Stress(plan, state.spec, [&](int64_t passed) {
    if (shows_progress && passed > 0)
      bar.Draw(passed, NowNs() - began,
               static_cast<double>(passed) / static_cast<double>(plan.mazes.count));
  });
  bar.Replace("");
  if (WasInterrupted()) DieOfInterrupt();
  if (!failure) {
    if (!state.files.quiet)
      Tell(Cat("passed ", GroupedDigits(plan.mazes.count),
               plan.mazes.count == 1 ? " maze" : " mazes", " in ", DurationText(NowNs() - began),
               "\n"));
    return kExitAnswered;
  }
  Tell(failure->report);
  try {
    WriteWholeFile(state.files.output.empty() ? "-" : state.files.output, failure->input);
  } catch (const PipeClosed&) {
    // The program has failed all the same.
  }
  return kExitSomeFailed;
}

}  // namespace

Command StressCommand() {
  const auto state = std::make_shared<StressState>();
  Options options = state->plan.options(state->spec);
  AppendOptions(options, PickOptions(state->files.options("write the failing maze here"),
                                     {"output", "force", "quiet"}));
  return {
      .name = "stress",
      .rank = 5,
      .summary = "test a program on generated mazes, and shrink the first that it fails on",
      .operand_name = "-- PROGRAM",
      .operand_help = "the program and its arguments; it reads a maze and prints the answer",
      .examples =
          "bitmaze stress --preset programmers-159993 -- python3 solution.py\n"
          "bitmaze stress --preset boj-2178 --size 2-100 --count 300 -o failing.txt -- ./a.out\n",
      .options = std::move(options),
      .run = [state](const Invocation& invocation) { return RunStress(invocation, *state); }};
}

}  // namespace bitmaze
