#include "app/jobs/profile/profile.h"

#include <algorithm>
#include <memory>

#include "app/cli/command.h"
#include "app/cli/pick_options.h"
#include "app/cli/run.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/profile/report.h"
#include "app/jobs/profile/table.h"
#include "engine/errors.h"
#include "io/read/messages.h"
#include "io/write/extension.h"
#include "io/write/output_file.h"

namespace bitmaze {
namespace {

struct ProfileState {
  ProfileOptions options;
  RunOptions run;  // Its `stats` file is the report.
};

Options ProfileCommandOptions(ProfileState& state) {
  const auto add_kernels = [&kernels = state.options.kernels](std::string_view names) {
    for (const std::string_view name : SplitList(names)) {
      const Kernel* const kernel = &FindKernel(name);
      if (std::ranges::find(kernels, kernel) == kernels.end()) kernels.push_back(kernel);
    }
    if (kernels.empty()) throw UsageError("name at least one kernel");
  };
  Options options = {
      {"kernels", "A,B", "the kernels to compare (default: all)", add_kernels},
      {"kernel", "NAME", "the same as --kernels", add_kernels},
      {"repeats", "N", "timed passes after the warm-up (default 5)",
       [&state](std::string_view text) {
         state.options.repeats = ParseNumber(text, 1, ProfileOptions::kMostRepeats);
       }},
      {"timeout", "SECONDS", "for each kernel in each size class (default 10)",
       [&state](std::string_view text) {
         state.options.timeout_seconds = ParseReal(text, 0, 1e9);
         if (state.options.timeout_seconds == 0) throw UsageError("must be above 0");
       }},
      OutputOption("write the table to a .csv or .json file", state.run.output),
      TextOption("report", "FILE", "also write an HTML page with charts", state.run.stats),
      {"threads", "N", "has no effect: kernels are timed on one thread",
       [](std::string_view text) { ParseNumber(text, 0); }},
  };
  AppendOptions(options, SettingsOptions(state.run.settings));
  AppendOptions(options, PickOptions(CommonOptions(state.run), {"quiet"}));
  return options;
}

void WriteWhole(const std::string& path, std::string_view content) {
  OutputFile file(path);
  file.Write(content);
  file.Close();
}

int RunProfile(const Invocation& invocation, ProfileState& state) {
  if (ExtensionOf(state.run.output) == ".html") {
    throw UsageError("-o writes .csv or .json; for an HTML page, use --report");
  }
  const RunFiles files = CheckRunFiles(invocation, state.run, {});
  if (state.options.kernels.empty()) {
    for (const Kernel& kernel : Kernels()) state.options.kernels.push_back(&kernel);
  }
  Profile profile =
      ProfileInputs(invocation.operands, state.run.settings, state.options, files.outputs, Tell);
  profile.version = BITMAZE_VERSION;

  // The report comes first, since a reader that closes the pipe ends the run.
  if (!state.run.stats.empty()) WriteWhole(state.run.stats, ProfileReport(profile));
  WriteWhole(state.run.output,
             ExtensionOf(state.run.output) == ".json" ? ProfileJson(profile) : ProfileCsv(profile));
  if (!state.run.quiet) Tell(ProfileSummary(profile));
  const bool failed = std::ranges::any_of(
      profile.rows, [](const ProfileRow& row) { return row.status >= ProfileRow::Status::kLimit; });
  return failed || profile.unreadable > 0 ? kExitSomeFailed : kExitAnswered;
}

}  // namespace

Command ProfileCommand() {
  const auto state = std::make_shared<ProfileState>();
  return {.name = "profile",
          .rank = 4,
          .summary = "compare BFS variants on the same mazes",
          .examples =
              "bitmaze profile mazes.txt --report report.html\n"
              "bitmaze profile mazes/ --kernels queue,auto --repeats 9 -o profile.json\n",
          .options = ProfileCommandOptions(*state),
          .run = [state](const Invocation& invocation) { return RunProfile(invocation, *state); }};
}

}  // namespace bitmaze
