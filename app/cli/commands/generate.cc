#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <memory>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "absl/strings/str_format.h"
#include "app/cli/command.h"
#include "app/cli/file_options.h"
#include "app/cli/running/interrupts.h"
#include "app/cli/running/output_kinds.h"
#include "app/cli/running/progress_bar.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/generate/dataset.h"
#include "app/jobs/generate/generated_source.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "io/read/file_walk.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

struct GenerateState {
  DatasetPlan plan;
  JobSpec spec;  // Its inputs are those of --exclude.
  FileOptions files;
};

Options GenerateOptions(GenerateState& state) {
  Options options = state.plan.options(state.spec);
  options.push_back({"exclude", "INPUT",
                     "make none of these mazes, by the hash of --unique (default: walls); may be "
                     "repeated",
                     [&](std::string_view path) { state.spec.inputs.paths.emplace_back(path); }});
  AppendOptions(
      options,
      PickOptions(state.files.options(
                      "write a .txt, .jsonl or .npy file; with {n} in its name, one for each maze"),
                  {"output", "force", "quiet"}));
  options.push_back(TextOption("answers-to", "FILE",
                               "write the answers here, one a line; with {n}, a file for each",
                               state.plan.answers_to));
  return options;
}

// Keeps the run from replacing a file that it excludes, or one that holds something else.
class DatasetProtection {
 public:
  explicit DatasetProtection(const GenerateState& state)
      : state_(state), style_(StyleOfFiles(state.plan)) {
    const DatasetPlan& plan = state.plan;
    std::vector<PlannedOutput> first = {Mazes(PathFromPattern(plan.output, plan.splits, 0, 0))};
    if (!plan.answers_to.empty()) {
      first.push_back(Answers(PathFromPattern(plan.answers_to, plan.splits, 0, 0)));
    }
    const RunFiles files = CheckRunFiles(state.spec.inputs.paths, {}, first, state.files.force);
    uses_stdout_ = std::ranges::count(files.outputs, "/dev/stdout") > 0;
    FileWalk walk(state.spec.inputs.paths, {});
    while (const std::optional<FileWalk::File> file = walk.Next())
      read_.insert(RealPath(file->path));
  }

  DatasetGuards guards() const {
    return {[this](const std::string& path) { Check(Mazes(path)); },
            [this](const std::string& path) { Check(Answers(path)); }};
  }
  bool uses_stdout() const { return uses_stdout_; }

 private:
  static std::filesystem::path RealPath(const std::string& path) {
    std::error_code error;
    return std::filesystem::canonical(path, error);
  }

  PlannedOutput Mazes(const std::string& path) const {
    const auto resembles = [this](std::string_view head) {
      return StartsAsGeneratedMazes(head) || StartsAsMazesIn(style_, head);
    };
    return {.path = path, .resembles = resembles, .passes_for_mazes = true};
  }

  PlannedOutput Answers(const std::string& path) const {
    const auto resembles = [this](std::string_view head) {
      return StartsAsAnswersIn(style_, head);
    };
    return {.path = path, .resembles = resembles, .passes_for_mazes = true};
  }

  // There may be thousands of outputs, so the inputs are not walked again for each.
  void Check(const PlannedOutput& output) const {
    std::vector<std::string> inputs;
    if (const auto real = RealPath(output.path); !real.empty() && read_.contains(real)) {
      inputs = {output.path};
    }
    CheckRunFiles(std::move(inputs), {}, {output}, state_.files.force);
  }

  const GenerateState& state_;
  const MazeStyle style_;
  std::set<std::filesystem::path> read_;
  bool uses_stdout_ = false;
};

std::string SidesText(int64_t least, int64_t most) {
  return most > least ? Cat(least, "-", most) : Cat(least);
}

void TellTotals(const DatasetPlan& plan, const DatasetTotals& totals, int64_t wall_ns) {
  const MazeRecipe& recipe = plan.recipe;
  std::string text =
      absl::StrFormat("%d %s %s of %sx%s, seed %d: %d bytes in %.3f s\n", plan.count, recipe.family,
                      plan.count == 1 ? "maze" : "mazes", SidesText(recipe.rows, recipe.most_rows),
                      SidesText(recipe.cols, recipe.most_cols), recipe.seed, totals.bytes,
                      static_cast<double>(wall_ns) / 1e9);
  for (size_t i = 0; i < plan.splits.size(); ++i) {
    text +=
        Cat(plan.splits[i].name, " ", totals.mazes[i], i + 1 < plan.splits.size() ? ", " : "\n");
  }
  Tell(text);
}

int RunGenerate(const std::string& family, GenerateState& state) {
  const int64_t began = NowNs();
  DatasetPlan& plan = state.plan;
  JobSpec& spec = state.spec;
  plan.recipe.family = family;
  plan.output = state.files.output;
  spec.Validate();
  plan.Settle(spec);
  Watch watch;
  GeneratedSource source(plan, watch);
  const DatasetProtection protection(state);
  if (!spec.inputs.paths.empty()) source.Exclude(spec);

  // Mazes that scroll by are progress enough, and a bar would be mixed into them.
  const bool shows_progress = !state.files.quiet && isatty(STDERR_FILENO) != 0 &&
                              (!protection.uses_stdout() || isatty(STDOUT_FILENO) == 0);
  ProgressBar bar;
  watch.ListenTo([&] {
    const int64_t made = source.made();
    const double share =
        static_cast<double>(made) / static_cast<double>(std::max<int64_t>(plan.count, 1));
    if (shows_progress) bar.Draw(made, NowNs() - began, share);
    if (!WasInterrupted()) return false;
    // The run now removes its partial files, unless a huge maze or a full pipe holds it up.
    bar.Replace("");
    std::thread([] {
      std::this_thread::sleep_for(std::chrono::seconds(1));
      DieOfInterrupt();
    }).detach();
    return true;
  });
  CatchInterrupts();
  DatasetTotals totals;
  try {
    watch.Run(source.ThreadsWithinMemory(spec.threads), false,
              [&](const PipelineOptions& pipeline) {
                totals = WriteDataset(plan, source, pipeline, protection.guards());
              });
  } catch (...) {
    bar.Replace("");
    if (WasInterrupted()) DieOfInterrupt();
    throw;
  }
  bar.Replace("");
  if (WasInterrupted()) DieOfInterrupt();
  if (!state.files.quiet) TellTotals(plan, totals, NowNs() - began);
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
              "set.jsonl\n"
              "bitmaze generate prim,braid --size 11-21 --count 9000 --unique walls --split "
              "train=0.9,test=0.1 -o '{split}.txt'\n"
              "bitmaze generate scatter --preset boj-2178 --size 5-30 --count 20 -o 'tests/{n}.in' "
              "--answers-to 'tests/{n}.ans'\n",
          .options = GenerateOptions(*state),
          .run = [state](const Invocation& invocation) {
            return RunGenerate(invocation.operands[0], *state);
          }};
}

}  // namespace bitmaze
