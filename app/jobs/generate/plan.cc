#include "app/jobs/generate/plan.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

uint64_t ParseMazeSeed(std::string_view text) {
  uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw UsageError(Cat("expected a whole number from 0 to ", UINT64_MAX));
  }
  return seed;
}

// "15" or "11-21": the least side and the greatest.
std::pair<int64_t, int64_t> ParseSideRange(std::string_view text) {
  const size_t dash = text.find('-', 1);
  const int64_t least = ParseNumber(text.substr(0, dash), 1, INT32_MAX);
  if (dash == std::string_view::npos) return {least, least};
  return {least, ParseNumber(text.substr(dash + 1), least, INT32_MAX)};
}

void ParseMazeSize(std::string_view text, MazeRecipe& recipe) {
  const size_t cross = text.find_first_of(",xX");
  recipe.square = cross == std::string_view::npos;
  std::tie(recipe.rows, recipe.most_rows) = ParseSideRange(text.substr(0, cross));
  std::tie(recipe.cols, recipe.most_cols) =
      ParseSideRange(recipe.square ? text : text.substr(cross + 1));
}

Options RecipeOptions(DatasetPlan& plan) {
  static constexpr std::array<std::string_view, 3> kPlaces = {"corners", "random", "farthest"};
  MazeRecipe& recipe = plan.recipe;
  return {
      {"size", "RxC",
       "rows and columns, walls included; one number gives a square, and a range such as 11-21 is "
       "drawn from for each maze (required)",
       [&](std::string_view text) { ParseMazeSize(text, recipe); }},
      NumberOption("count", "how many mazes (default 1)", plan.count),
      {"seed", "S", "the same seed gives the same mazes (default 0)",
       [&](std::string_view text) { recipe.seed = ParseMazeSeed(text); }},
      {"density", "P",
       "the chance of a wall: on a cell (scatter, 0.25), at a dead end (braid, 0), in a doorway "
       "(rooms, 0)",
       [&](std::string_view text) { recipe.density = ParseReal(text, 0, 1); }},
      {"ends", "corners|random|farthest", "where the start and the goal lie (default corners)",
       [&](std::string_view text) {
         recipe.random_ends = ParseChoice(text, kPlaces) > 0;
         recipe.farthest_ends = text == "farthest";
       }},
      {"levers", "N", "levers on random open cells",
       [&](std::string_view text) { plan.levers = ParseNumber(text, 0); }},
  };
}

Options FilterOptions(DatasetPlan& plan) {
  static constexpr std::array<std::string_view, 3> kSameness = {"exact", "symmetric", "walls"};
  static constexpr std::array kHashes = {kExactHash, kSymmetricHash, kSymmetricWallsHash};
  MazeRecipe& recipe = plan.recipe;
  return {
      FlagOption("solvable", "only mazes that have a route", recipe.solvable),
      FlagOption("unsolvable", "only mazes that have none", recipe.unsolvable),
      NumberOption("min-length", "only mazes whose route has at least N moves", recipe.min_length),
      {"max-length", "N", "only mazes whose route has at most N moves",
       [&](std::string_view text) { recipe.max_length = ParseNumber(text, 0); }},
      NumberOption("balance",
                   "equally many mazes in N equal ranges from --min-length to --max-length",
                   recipe.bins, 1),
      {"unique", "exact|symmetric|walls",
       "no two mazes share a hash, a symmetric_hash, or a symmetric_walls_hash",
       [&](std::string_view text) { plan.unique = kHashes[ParseChoice(text, kSameness)]; }},
      {"split", "NAME=P,...",
       "parts that share no walls, such as train=0.9,test=0.1; -o has {split} in it",
       [&](std::string_view text) { plan.splits = ParseSplits(text); }},
  };
}

// The options that say how a maze is read say here how it is written.
Options SpellingOptions(JobSpec& spec) {
  constexpr std::array<std::pair<std::string_view, const char*>, 7> kHelp = {{
      {"preset", "write a judge's symbols, size line and answers, under its rules"},
      {"wall", "the symbol of a wall (default #)"},
      {"open", "the symbol of an open cell (default ., or the wall's usual partner)"},
      {"start", "the mark of the start (default S; none among digits, with the ends in corners)"},
      {"goal", "the mark of the goal (default E; likewise)"},
      {"lever", "the mark of a lever (default L)"},
      {"header", "the numbers of the size line: rows, cols, break (default rows,cols)"},
  }};
  const Options all = spec.options();
  Options options;
  for (const auto& [name, help] : kHelp) {
    options.push_back(*std::ranges::find(all, name, &Option::name));
    options.back().help = help;
  }
  return options;
}

// Takes from the preset what no option of `generate` has taken.
void FollowPreset(DatasetPlan& plan, Settings& settings) {
  const Preset& preset = FindPreset(settings.preset);
  Settings whole;
  ApplyOptions(SettingsOptions(whole), {{"preset", settings.preset}});
  if (whole.keys || !whole.wall) {
    throw UsageError(
        Cat("--preset ", preset.name, ": generate makes no ", whole.keys ? "keys" : "images"));
  }
  plan.judge = preset.judge;
  settings.ends = whole.ends;
  if (whole.needs_lever && !plan.levers) plan.levers = 1;
  if (whole.needs_lever && *plan.levers == 0) {
    throw UsageError(Cat("the mazes of ", preset.name, " need a lever"));
  }
  if (plan.judge.always_solvable && !plan.recipe.unsolvable) plan.recipe.solvable = true;
}

bool AreOnlyDigitsNamed(const Settings& settings) {
  const auto is_no_letter = [](const std::optional<std::string>& symbols) {
    return !symbols || absl::ascii_isdigit(symbols->front());
  };
  return (settings.wall || settings.open) && is_no_letter(settings.wall) &&
         is_no_letter(settings.open);
}

}  // namespace

Options DatasetPlan::options(JobSpec& spec) {
  Options all = RecipeOptions(*this);
  AppendOptions(all, FilterOptions(*this));
  AppendOptions(all, SpellingOptions(spec));
  AppendOptions(
      all,
      {
          FlagOption("size-line", "write the rows and columns above each maze", size_line),
          FlagOption("as-list", "write each maze as a list on one line: [[1,0],[1,1]]", as_list),
          FlagOption("with-answers", "store each length, as JSON Lines", with_answers),
      });
  AppendOptions(all, PickOptions(spec.options(), {"moves", "break", "unit", "kernel", "threads"}));
  return all;
}

void DatasetPlan::Settle(JobSpec& spec) {
  if (recipe.rows == 0) throw UsageError("generate needs a size, such as --size 31x31");
  if (!spec.settings.preset.empty()) FollowPreset(*this, spec.settings);
  settings = spec.settings;
  kernel = spec.kernel;
  RequireKernelFits(kernel, {}, kLengthJob);
  recipe.levers = levers.value_or(0);
  recipe.moves = settings.moves.value_or(Moves::kFour);
  recipe.breaks = settings.breaks.value_or(0);

  const bool names_marks = settings.start || settings.goal;
  const bool needs_marks = recipe.random_ends || recipe.levers > 0;
  if (settings.ends && needs_marks && !names_marks) {
    throw UsageError(
        Cat("the mazes of ", settings.preset,
            " have no marks, so they run from corner to corner with no lever; leave out ",
            recipe.random_ends ? "--ends" : "--levers", ", or name marks with --start and --goal"));
  }
  marked = names_marks || needs_marks || !(settings.ends || AreOnlyDigitsNamed(settings));
  recipe.framed = marked;
}

}  // namespace bitmaze
