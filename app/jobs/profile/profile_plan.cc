#include "app/jobs/profile/profile_plan.h"

#include <algorithm>
#include <array>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {

Options ProfilePlan::options() {
  static constexpr std::array<std::string_view, 5> kJobs = {"length", "path", "count", "shape",
                                                            "field"};
  static constexpr std::array<std::string_view, 2> kGroupings = {"size", "source"};
  const auto add_kernels = [this](std::string_view names) {
    for (const std::string_view name : SplitList(names)) kernel_names.emplace_back(name);
  };
  return {
      {"job", "length|path|count|field|shape", "what is timed and compared (default: length)",
       [this](std::string_view text) {
         measuring.contest.question.jobs = 1 << ParseChoice(text, kJobs);
       }},
      {"kernels", "A,B", "the kernels to compare (default: all that have the job)", add_kernels},
      {"kernel", "NAME", "the same as --kernels", add_kernels},
      {"plugin", "FILE.so",
       "also time your own kernel, written against bitmaze/plugin.h; may be repeated",
       [this](std::string_view path) { plugin_paths.emplace_back(path); }},
      TextOption("baseline", "KERNEL",
                 "what the speed-up is over (default: queue, or else the first kernel)",
                 measuring.baseline),
      {"group-by", "size|source", "a row for each size class, or for each file (default: size)",
       [this](std::string_view text) { groups_by_source = ParseChoice(text, kGroupings) == 1; }},
      {"repeats", "N",
       "timed passes after the warm-up (default: 5, and up to 25 while they are quick)",
       [this](std::string_view text) {
         measuring.repeats = ParseNumber(text, 1, ProfileOptions::kMostRepeats);
         measuring.more_repeats = 0;
       }},
      {"timeout", "SECONDS", "for each kernel in each group (default 10)",
       [this](std::string_view text) {
         measuring.timeout_seconds = ParseReal(text, 0, 1e9);
         if (measuring.timeout_seconds == 0) throw UsageError("must be above 0");
       }},
      TextOption("compare", "OLD.json",
                 "give each row's change since that profile, and say if it is beyond the noise",
                 earlier_path),
  };
}

void ProfilePlan::Settle(const Settings& settings) {
  Contest& contest = measuring.contest;
  contest = {.question = {contest.question.jobs, settings.moves.value_or(Moves::kFour),
                          settings.breaks.value_or(0), settings.order, settings.limits},
             .keys = settings.keys};
  if (!contest.IsSkillOf(FindKernel("queue")))
    throw UsageError(Cat("no kernel has the job ", ContestText(contest)));
  for (const std::string& path : plugin_paths) {
    const Plugin& plugin = plugins.emplace_back(path);
    const auto has_its_name = [&](const Kernel& other) { return other.name == plugin.kernel.name; };
    if (std::ranges::any_of(Kernels(), has_its_name) ||
        std::ranges::count_if(plugins, has_its_name, &Plugin::kernel) > 1) {
      throw UsageError(Cat(path, ": another kernel is named ", plugin.kernel.name));
    }
    if (ContestText(contest) != "length")
      throw UsageError("a plugin has only the job length, with four moves");
    measuring.makers[&plugin.kernel] = plugin.make;
  }
  if (!earlier_path.empty()) {
    const EarlierProfile& old = earlier.emplace(earlier_path);
    if (measuring.baseline.empty()) measuring.baseline = old.baseline;
    if (old.contest != ContestText(contest) || old.baseline != measuring.baseline) {
      throw UsageError(Cat("--compare: ", earlier_path, " was made with --job ", old.contest,
                           " --baseline ", old.baseline));
    }
    if (measuring.repeats < 3)
      throw UsageError("--compare needs --repeats 3 or more, to see the noise");
  }

  std::vector<const Kernel*>& kernels = measuring.kernels;
  for (const Kernel& kernel : Kernels()) {
    if (kernel_names.empty() && contest.IsSkillOf(kernel)) kernels.push_back(&kernel);
  }
  if (!measuring.baseline.empty()) kernel_names.push_back(measuring.baseline);
  for (const std::string& name : kernel_names) {
    if (std::ranges::any_of(plugins,
                            [&](const Plugin& plugin) { return plugin.kernel.name == name; }))
      continue;
    const Kernel& kernel = FindKernel(name);
    if (!contest.IsSkillOf(kernel)) {
      throw UsageError(Cat("the kernel ", name, " has no job '", ContestText(contest),
                           "' to profile; see `bitmaze kernels`"));
    }
    if (std::ranges::count(kernels, &kernel) == 0) kernels.push_back(&kernel);
  }
  // A plugin is never its own judge.
  if (kernels.empty()) kernels.push_back(&FindKernel("queue"));
  for (const Plugin& plugin : plugins) kernels.push_back(&plugin.kernel);
}

std::string ContestText(const Contest& contest) {
  constexpr std::array kMoves = {"", " --moves 8", " --moves 8-strict", " --moves octile"};
  const Question& question = contest.question;
  return Cat(NamesOf(question.jobs), kMoves[static_cast<int>(question.moves)],
             question.breaks > 0 ? Cat(" --break ", question.breaks) : "",
             contest.keys ? " --keys" : "");
}

}  // namespace bitmaze
