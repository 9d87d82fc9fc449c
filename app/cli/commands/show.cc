#include "app/jobs/show.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "app/cli/command.h"
#include "app/cli/pick_options.h"
#include "app/cli/run.h"
#include "app/cli/running/run_files.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

enum class ColourChoice : uint8_t { kAuto, kAlways, kNever };

struct ShowState {
  ShowPlan plan;
  RunOptions run;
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
          OutputOption("write a .svg, .png or .txt file", state.run.output),
      });
  AppendOptions(options, SettingsOptions(state.run.settings));
  AppendOptions(options, PickOptions(CommonOptions(state.run), {"kernel", "threads", "quiet"}));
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
  plan.skipped = CheckRunFiles(invocation, state.run, {}).outputs;
  plan.input = invocation.operands[0];
  plan.output = state.run.output;
  plan.settings = state.run.settings;
  plan.kernel = state.run.kernel;
  plan.threads = static_cast<int>(state.run.threads);
  plan.style = TextStyleFor(state);

  const Shown shown = ShowMaze(plan);
  if (!state.run.quiet && !shown.caption.empty()) Tell(shown.caption + "\n");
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
