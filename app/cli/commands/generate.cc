#include <cstdio>
#include <memory>

#include "absl/strings/str_format.h"
#include "app/cli/command.h"
#include "app/cli/file_options.h"
#include "app/cli/running/output_kinds.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/generate/dataset.h"
#include "app/jobs/generate/recipe_options.h"
#include "app/jobs/job_spec.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

struct GenerateState {
  DatasetPlan plan;
  JobSpec spec;
  FileOptions files;
};

Options GenerateOptions(GenerateState& state) {
  Options options = RecipeOptions(state.plan.recipe);
  AppendOptions(options, {
                             NumberOption("count", "how many mazes (default 1)", state.plan.count),
                             FlagOption("with-answers", "store each length, as JSON Lines",
                                        state.plan.with_answers),
                         });
  AppendOptions(options, PickOptions(state.files.options("write a .txt, .jsonl or .npy file"),
                                     {"output", "force", "quiet"}));
  AppendOptions(options,
                PickOptions(state.spec.options(), {"moves", "break", "unit", "kernel", "threads"}));
  return options;
}

int RunGenerate(const std::string& family, GenerateState& state) {
  DatasetPlan& plan = state.plan;
  const JobSpec& spec = state.spec;
  if (plan.recipe.rows == 0) throw UsageError("generate needs a size, such as --size 31x31");
  plan.recipe.family = family;
  plan.recipe.moves = spec.settings.moves.value_or(Moves::kFour);
  plan.recipe.breaks = spec.settings.breaks.value_or(0);
  plan.unit = spec.settings.unit;
  plan.kernel = spec.kernel;
  plan.output = state.files.output;
  CheckRunFiles({}, {}, {{plan.output, StartsAsGeneratedMazes}}, state.files.force);

  const int64_t began = NowNs();
  const int64_t bytes = WriteDataset(plan, {.threads = static_cast<int>(spec.threads)});
  if (!state.files.quiet) {
    absl::FPrintF(stderr, "%d %s %s of %dx%d, seed %d: %d bytes in %.3f s\n", plan.count, family,
                  plan.count == 1 ? "maze" : "mazes", plan.recipe.rows, plan.recipe.cols,
                  plan.recipe.seed, bytes, static_cast<double>(NowNs() - began) / 1e9);
  }
  return kExitAnswered;
}

}  // namespace

Command GenerateCommand() {
  const auto state = std::make_shared<GenerateState>();
  std::string families;
  for (const std::string_view name : MazeFamilies())
    families += Cat(families.empty() ? "" : ", ", name);
  return {.name = "generate",
          .rank = 5,
          .summary = "make seeded mazes, with their answers if asked",
          .operands = Command::Operands::kOne,
          .operand_name = "FAMILY",
          .operand_help = families,
          .examples =
              "bitmaze generate wilson --size 21x41\n"
              "bitmaze generate scatter --size 30x30 --count 1000 --solvable --with-answers -o "
              "set.jsonl\n",
          .options = GenerateOptions(*state),
          .run = [state](const Invocation& invocation) {
            return RunGenerate(invocation.operands[0], *state);
          }};
}

}  // namespace bitmaze
