#include "app/jobs/show.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "app/cli/command.h"
#include "app/cli/file_options.h"
#include "app/cli/running/output_kinds.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/job_spec.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

enum class ColourChoice : uint8_t { kAuto, kAlways, kNever };

struct ShowState {
  ShowPlan plan;
  JobSpec spec;
  FileOptions files;
  ColourChoice colour = ColourChoice::kAuto;
};

Options ShowOptions(ShowState& state) {
  Options options = ShowPlanOptions(state.plan);
  AppendOptions(
      options,
      {
          {"color", "auto|always|never", "colour in text (default auto: on a terminal)",
           [&state](std::string_view text) {
             constexpr std::array<std::string_view, 3> kChoices = {"auto", "always", "never"};
             state.colour = static_cast<ColourChoice>(ParseChoice(text, kChoices));
           }},
      });
  AppendOptions(options, SettingsOptions(state.spec.settings));
  AppendOptions(options, PickOptions(state.spec.options(), {"kernel", "threads"}));
  AppendOptions(options, PickOptions(state.files.options("write a .svg, .png or .txt file"),
                                     {"output", "force", "quiet"}));
  return options;
}

TextStyle TextStyleFor(const ShowState& state) {
  const bool terminal =
      (state.plan.output.empty() || state.plan.output == "-") && isatty(STDOUT_FILENO) != 0;
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  const bool wanted = terminal && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  TextStyle style = {.colour = state.colour == ColourChoice::kAuto
                                   ? wanted
                                   : state.colour == ColourChoice::kAlways};
  winsize window = {};
  if (terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0) {
    style.columns = window.ws_col;
  }
  return style;
}

int RunShow(const Invocation& invocation, ShowState& state) {
  ShowPlan& plan = state.plan;
  state.spec.Validate();
  const PlannedOutput output = {state.files.output, StartsAsPicture, /*passes_for_mazes=*/true};
  plan.skipped =
      CheckRunFiles(invocation.operands, state.spec.settings, {output}, state.files.force).outputs;
  plan.input = invocation.operands[0];
  plan.output = state.files.output;
  plan.settings = state.spec.settings;
  plan.kernel = state.spec.kernel;
  plan.threads = static_cast<int>(state.spec.threads);
  plan.style = TextStyleFor(state);

  const Shown shown = ShowMaze(plan);
  if (!state.files.quiet && !shown.caption.empty()) Tell(shown.caption + "\n");
  Tell(shown.complaint);
  return shown.complaint.empty() ? kExitAnswered : kExitSomeFailed;
}

}  // namespace

Command ShowCommand() {
  const auto state = std::make_shared<ShowState>();
  return {.name = "show",
          .rank = 6,
          .summary = "draw a maze with its path or its distances",
          .operands = Command::Operands::kOne,
          .examples =
              "bitmaze show maze.txt\n"
              "bitmaze show set.jsonl --index 7 --distances -o maze.svg\n",
          .options = ShowOptions(*state),
          .run = [state](const Invocation& invocation) { return RunShow(invocation, *state); }};
}

}  // namespace bitmaze
