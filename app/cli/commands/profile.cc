#include "app/jobs/profile/profile.h"

#include <unistd.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "app/cli/command.h"
#include "app/cli/file_options.h"
#include "app/cli/running/output_kinds.h"
#include "app/cli/running/progress_bar.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/job_spec.h"
#include "app/jobs/profile/per_maze.h"
#include "app/jobs/profile/report.h"
#include "app/jobs/profile/table.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/messages.h"
#include "io/write/extensions.h"
#include "io/write/output_file.h"

namespace bitmaze {
namespace {

struct ProfileState {
  ProfilePlan plan;
  JobSpec spec;
  FileOptions files;
  std::string report;
  std::string per_maze;
  std::optional<double> fail_above;
};

Options ProfileCommandOptions(ProfileState& state) {
  Options options = state.plan.options();
  AppendOptions(
      options,
      {
          {"fail-above", "PERCENT",
           "with --compare, exit 1 for a slowdown of more than this that is beyond the noise",
           [&state](std::string_view text) { state.fail_above = ParseReal(text, 0, 1e9); }},
          TextOption("report", "FILE", "also write an HTML page with charts", state.report),
          TextOption("per-maze", "FILE",
                     "also write each maze's features, and each kernel's time and work on it",
                     state.per_maze),
          {"threads", "N", "has no effect: kernels are timed on one thread",
           [](std::string_view text) { ParseNumber(text, 0); }},
      });
  AppendOptions(options, SettingsOptions(state.spec.settings));
  AppendOptions(options,
                PickOptions(state.files.options(Cat("write the table as ", TextRows::Extensions(),
                                                    "; or with its facts, as .json")),
                            {"output", "output-format", "force", "quiet"}));
  return options;
}

void CheckProfileFiles(ProfileState& state) {
  if (ExtensionOf(state.files.output) == ".html")
    throw UsageError("for an HTML page, use --report, not -o");
  RequireExtension(state.report, {".html", ".htm"}, "--report writes .html");
  std::vector<PlannedOutput> outputs = {{state.files.output, StartsAsProfile}};
  if (!state.report.empty()) outputs.push_back({state.report, StartsAsReport});
  if (!state.per_maze.empty()) {
    outputs.push_back({state.per_maze, [](std::string_view head) {
                         return StartsAsRows(head, PerMazeHeadings());
                       }});
  }
  std::vector<std::string> inputs = state.spec.inputs.paths;
  inputs.insert(inputs.end(), state.plan.plugin_paths.begin(), state.plan.plugin_paths.end());
  if (!state.plan.earlier_path.empty()) inputs.push_back(state.plan.earlier_path);
  state.spec.outputs =
      CheckRunFiles(inputs, state.spec.settings, outputs, state.files.force).outputs;
}

int ProfileExitCode(const Profile& profile, std::optional<double> fail_above) {
  const auto is_fault = [](const ProfileRow& row) {
    return row.status >= ProfileRow::Status::kLimit;
  };
  const auto is_too_slow = [&](const std::optional<Change>& change) {
    return change && change->low > 0 && change->percent > fail_above;
  };
  if (fail_above && std::ranges::none_of(profile.changes, &std::optional<Change>::has_value)) {
    throw UsageError(
        "--fail-above has nothing to judge: the two profiles share no kernel on the same mazes, "
        "but the baseline");
  }
  const bool failed = std::ranges::any_of(profile.rows, is_fault) ||
                      (fail_above && std::ranges::any_of(profile.changes, is_too_slow));
  return failed || profile.unreadable > 0 ? kExitSomeFailed : kExitAnswered;
}

int RunProfile(const Invocation& invocation, ProfileState& state) {
  const int64_t began = NowNs();
  const std::string& output = state.files.output;
  ProfilePlan& plan = state.plan;
  if (state.fail_above && plan.earlier_path.empty())
    throw UsageError("--fail-above needs --compare");
  state.spec.inputs.paths = invocation.operands;
  CheckProfileFiles(state);
  plan.measuring.counts_each_maze = !state.per_maze.empty();
  plan.Settle(state.spec.settings);
  std::optional<TextRows> format;
  if (ExtensionOf(output) != ".json")
    format.emplace(HeadingsOf(ProfileColumns(plan.earlier.has_value())), output, state.files.rows);
  const TextRows maze_format(PerMazeHeadings(), state.per_maze, {});
  OutputFile table(output);
  std::optional<OutputFile> report, per_maze;
  if (!state.report.empty()) report.emplace(state.report);

  ProgressBar bar;
  ProfileHooks hooks = {.complain = [&](std::string_view line) { bar.Replace(line); },
                        .keeps_samples = report.has_value()};
  if (!state.files.quiet && isatty(STDERR_FILENO) != 0) {
    hooks.on_progress = [&](int64_t mazes, std::optional<double> share) {
      bar.Draw(mazes, NowNs() - began, share);
    };
  }
  if (!state.per_maze.empty()) {
    OutputFile& file = per_maze.emplace(state.per_maze);
    file.Write(maze_format.Header());
    hooks.on_maze = [&](const auto&... maze) { file.Write(PerMazeLines(maze..., maze_format)); };
  }
  Profile profile = ProfileInputs(state.spec, plan, hooks);
  bar.Replace("");
  profile.version = BITMAZE_VERSION;
  const bool has_file = report || per_maze || !table.partial_path().empty();
  if (has_file && profile.mazes + profile.blocked == 0)
    throw FileError("no maze could be read, so no file is written");

  // The table comes last, since a reader that closes the pipe ends the run.
  if (per_maze) per_maze->Close();
  if (report) {
    report->Write(ProfileReport(profile));
    report->Close();
  }
  table.Write(format ? ProfileTable(profile, *format) : ProfileJson(profile));
  table.Close();
  if (!state.files.quiet) Tell(ProfileSummary(profile));
  return ProfileExitCode(profile, state.fail_above);
}

}  // namespace

Command ProfileCommand() {
  const auto state = std::make_shared<ProfileState>();
  return {.name = "profile",
          .rank = 4,
          .summary = "compare BFS variants on the same mazes",
          .examples =
              "bitmaze profile mazes.txt --report report.html\n"
              "bitmaze profile open.txt corridors.txt --job path --group-by source --baseline "
              "branchless\n"
              "bitmaze profile mazes.txt --plugin mine.so --compare old.json --fail-above 10\n"
              "bitmaze profile mazes/ --kernels queue,auto --repeats 9 -o profile.json\n",
          .options = ProfileCommandOptions(*state),
          .run = [state](const Invocation& invocation) { return RunProfile(invocation, *state); }};
}

}  // namespace bitmaze
