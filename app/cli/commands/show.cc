#include "app/jobs/show.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <optional>

#include "app/cli/command.h"
#include "app/cli/file_options.h"
#include "app/cli/running/output_kinds.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/job_spec.h"
#include "io/read/messages.h"
#include "io/write/extensions.h"
#include "io/write/output_file.h"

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
  Options options = state.plan.options();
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
      (state.files.output.empty() || state.files.output == "-") && isatty(STDOUT_FILENO) != 0;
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
  JobSpec& spec = state.spec;
  const std::string& path = state.files.output;
  spec.Validate();
  const bool is_animated = state.plan.animate && ExtensionOf(path).empty();
  const PictureKind kind = is_animated ? PictureKind::kSvg : PictureKindOf(path);
  std::vector<std::string> inputs = spec.inputs.paths = invocation.operands;
  if (!state.plan.answers_path.empty()) inputs.push_back(state.plan.answers_path);
  const PlannedOutput output = {path, StartsAsPicture, /*passes_for_mazes=*/true};
  spec.outputs = CheckRunFiles(inputs, spec.settings, {output}, state.files.force).outputs;

  std::optional<OutputFile> file;
  const Shown shown =
      Drawing(spec, state.plan).Render(kind, TextStyleFor(state), [&](std::string_view piece) {
        if (!file) file.emplace(path);
        file->Write(piece);
      });
  if (file) file->Close();
  if (!state.files.quiet) Tell(shown.captions);
  Tell(shown.complaints);
  return shown.complaints.empty() ? kExitAnswered : kExitSomeFailed;
}

}  // namespace

Command ShowCommand() {
  const auto state = std::make_shared<ShowState>();
  return {.name = "show",
          .rank = 6,
          .summary = "draw mazes with their paths, their distances or submitted answers",
          .operands = Command::Operands::kOne,
          .examples =
              "bitmaze show maze.txt\n"
              "bitmaze show set.jsonl --index 7 --distances -o maze.svg\n"
              "bitmaze show set.jsonl --answers model.txt --index 0-23 -o sheet.svg\n",
          .options = ShowOptions(*state),
          .run = [state](const Invocation& invocation) { return RunShow(invocation, *state); }};
}

}  // namespace bitmaze
