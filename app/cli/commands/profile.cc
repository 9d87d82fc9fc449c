#include "app/jobs/profile/profile.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "app/cli/command.h"
#include "app/cli/file_options.h"
#include "app/cli/running/output_kinds.h"
#include "app/cli/running/run_files.h"
#include "app/jobs/job_spec.h"
#include "app/jobs/profile/report.h"
#include "app/jobs/profile/table.h"
#include "engine/errors.h"
#include "io/read/messages.h"
#include "io/write/extensions.h"
#include "io/write/output_file.h"

namespace bitmaze {
namespace {

struct ProfileState {
  ProfileOptions options;
  Settings settings;
  FileOptions files;
  std::string report;
};

Options ProfileCommandOptions(ProfileState& state) {
  const auto add_kernels = [&kernels = state.options.kernels](std::string_view names) {
    for (const std::string_view name : SplitList(names)) {
      const Kernel* const kernel = &FindKernel(name);
      RequireKernelFits(name, {}, kLengthJob);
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
      TextOption("report", "FILE", "also write an HTML page with charts", state.report),
      {"threads", "N", "has no effect: kernels are timed on one thread",
       [](std::string_view text) { ParseNumber(text, 0); }},
  };
  AppendOptions(options, SettingsOptions(state.settings));
  AppendOptions(options,
                PickOptions(state.files.options(Cat("write the table as ", TextRows::Extensions(),
                                                    "; or with its facts, as .json")),
                            {"output", "output-format", "force", "quiet"}));
  return options;
}

int RunProfile(const Invocation& invocation, ProfileState& state) {
  const std::string& output = state.files.output;
  if (ExtensionOf(output) == ".html") throw UsageError("for an HTML page, use --report, not -o");
  RequireExtension(state.report, {".html", ".htm"}, "--report writes .html");
  std::optional<TextRows> format;
  if (ExtensionOf(output) != ".json")
    format.emplace(HeadingsOf(ProfileColumns()), output, state.files.rows);
  std::vector<PlannedOutput> outputs = {{output, StartsAsProfile}};
  if (!state.report.empty()) outputs.push_back({state.report, StartsAsReport});
  const RunFiles files =
      CheckRunFiles(invocation.operands, state.settings, outputs, state.files.force);
  OutputFile table(output);
  std::optional<OutputFile> report;
  if (!state.report.empty()) report.emplace(state.report);

  if (state.options.kernels.empty()) {
    for (const Kernel& kernel : Kernels()) {
      if (kernel.has_lengths()) state.options.kernels.push_back(&kernel);
    }
  }
  Profile profile =
      ProfileInputs(invocation.operands, state.settings, state.options, files.outputs, Tell);
  profile.version = BITMAZE_VERSION;
  const bool has_file = report || !table.partial_path().empty();
  if (has_file && profile.mazes + profile.blocked == 0) {
    throw FileError("no maze could be read, so no file is written");
  }

  // The report comes first, since a reader that closes the pipe ends the run.
  if (report) {
    report->Write(ProfileReport(profile));
    report->Close();
  }
  table.Write(format ? ProfileTable(profile, *format) : ProfileJson(profile));
  table.Close();
  if (!state.files.quiet) Tell(ProfileSummary(profile));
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
