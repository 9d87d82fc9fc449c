#include "app/jobs/stress/stress.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "app/jobs/generate/maze_style.h"
#include "app/jobs/generate/maze_writer.h"
#include "app/jobs/stress/shrink.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "engine/generate/families.h"
#include "io/formats/answers/answers_beside.h"
#include "io/read/messages.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

constexpr int64_t kLongestStressSide = 60;

// What no option has chosen varies from maze to maze, and the sizes grow. Scattered walls come up
// most often, since they give the most kinds of small maze, and those with no route.
MazeRecipe RecipeFor(const StressPlan& plan, bool grows, int64_t index) {
  constexpr std::array kDensities = {0.3, 0.1, 0.45, 0.2, 0.35};
  MazeRecipe recipe = plan.mazes.recipe;
  if (recipe.family.empty()) {
    recipe.family =
        index % 3 == 2 && !recipe.unsolvable && !recipe.density
            ? absl::StrJoin(MazeFamilies(), ",",
                            [](std::string* out, std::string_view name) { *out += name; })
            : "scatter";
    if (index % 3 != 2 && !recipe.density) recipe.density = kDensities[index % kDensities.size()];
  }
  if (!plan.names_ends && plan.mazes.marked) {
    recipe.random_ends = true;
    recipe.farthest_ends = index % 7 == 6 && !recipe.unsolvable;
  }
  if (!grows) return recipe;
  const double share = static_cast<double>(index + 1) / static_cast<double>(plan.mazes.count);
  for (const auto& [least, most] :
       {std::pair(recipe.rows, &recipe.most_rows), std::pair(recipe.cols, &recipe.most_cols)}) {
    const auto first = static_cast<double>(std::max<int64_t>(least, 3 + recipe.levers / 3));
    *most = std::min<int64_t>(
        *most, std::llround(first * std::pow(static_cast<double>(*most) / first, share * share)));
  }
  // One row or one column may do, but not one cell.
  if (recipe.rows * recipe.cols == 1 && recipe.largest().cells() > 1)
    ++(index % 2 == 0 && recipe.most_rows > 1 ? recipe.rows : recipe.cols);
  return recipe;
}

// The start of a program's output, as indented lines.
std::string Quote(std::string_view text) {
  constexpr size_t kMostBytes = 1024;
  text = FromAbsl(absl::StripTrailingAsciiWhitespace(ToAbsl(text)));
  if (text.empty()) return " nothing\n";
  if (text.size() < 60 && text.find('\n') == text.npos) return Cat(" ", Printable(text), "\n");
  std::string lines = "\n";
  for (const absl::string_view line : absl::StrSplit(ToAbsl(text.substr(0, kMostBytes)), '\n'))
    lines += Cat("  ", Printable(FromAbsl(line)), "\n");
  return text.size() > kMostBytes ? lines + "  ...\n" : lines;
}

class ProgramJudge {
 public:
  struct Failure {
    std::string_view kind;  // Shrinking keeps it.
    StressFailure text;
  };

  explicit ProgramJudge(const StressPlan& plan)
      : plan_(plan),
        writer_(StyleOf(plan.mazes, /*alone=*/true)),
        solver_({.wanted = {.path = plan.mazes.judge.shows_path}}),
        grader_(plan.grading, plan.mazes.settings) {}

  // A maze that breaks the judge's promise of a route, or of none, is not tried.
  std::optional<Failure> Try(const Record& maze) {
    arena_.Reset();
    Result truth;
    solver_.Solve({&maze, 1}, {&truth, 1}, arena_);
    const MazeRecipe& recipe = plan_.mazes.recipe;
    if (HasRoute(truth) ? recipe.unsolvable : recipe.needs_route() || !HasNoRoute(truth))
      return std::nullopt;
    TextBuffer input;
    writer_.Write(maze, input);
    ChildLimits limits = plan_.limits;
    limits.output_bytes += 32 * maze.grid.cells();
    const ChildRun run = RunChild(plan_.command, input.view(), limits);
    const auto [kind, cause] = FaultIn(run, maze, truth);
    if (kind.empty()) return std::nullopt;
    TextBuffer expected;
    writer_.WriteAnswer(maze, truth, expected);
    return Failure{kind,
                   {std::string(input.view()),
                    Cat(kind, ": ", Printable(cause), "\nexpected:", Quote(expected.view()), "got:",
                        Quote(run.out), run.err.empty() ? "" : "stderr:" + Quote(run.err))}};
  }

 private:
  // The kind and the cause; both empty for a right answer.
  std::pair<std::string_view, std::string> FaultIn(const ChildRun& run, const Record& maze,
                                                   const Result& truth) {
    using End = ChildRun::End;
    if (run.end == End::kTimeout)
      return {"time-out", Cat("no end within ", plan_.limits.seconds, " s; see --timeout")};
    if (run.end == End::kTooMuchOutput)
      return {"too much output", Cat("over ", run.out.size() >> 20, " MB")};
    if (run.end == End::kSignal)
      return {"crash", Cat("signal ", run.code, ", ", strsignal(run.code))};
    if (run.code != 0) return {"crash", Cat("exit code ", run.code)};
    const std::vector<Submission> answers =
        AnswersInOutput(FromAbsl(absl::StripAsciiWhitespace(run.out)));
    const bool is_plain =
        answers.size() == 1 && plan_.grading.extraction.kind == Extraction::Kind::kNone;
    Grade grade =
        grader_.GradeSubmitted(maze, truth, is_plain ? answers[0] : Submission{.text = run.out})
            .grade;
    if (grade.verdict == Verdict::kOptimal) return {};
    return {"wrong answer", std::move(grade.reason)};
  }

  const StressPlan& plan_;
  MazeWriter writer_;
  Solver solver_;
  AnswerGrader grader_;
  Arena arena_;
};

}  // namespace

Options StressPlan::options(JobSpec& spec) {
  Options all = {
      {"timeout", "SECONDS", "for one maze (default 2)",
       [this](std::string_view text) { limits.seconds = ParseReal(text, 1e-3, 1e6); }},
      TextOption("family", "A,B", "the families of generate (default: all)", mazes.recipe.family),
  };
  AppendOptions(
      all, PickOptions(mazes.options(spec),
                       {"size",      "count",      "seed",       "density",    "ends",    "levers",
                        "solvable",  "unsolvable", "min-length", "max-length", "balance", "preset",
                        "wall",      "open",       "start",      "goal",       "lever",   "header",
                        "size-line", "as-list",    "moves",      "break",      "unit"}));
  for (Option& option : all) {
    if (option.name == "size")
      option.help =
          Cat("rows and columns, or a range such as 5-100 to grow through (default: up to ",
              kLongestStressSide, ")");
    if (option.name == "count") option.help = Cat("how many mazes (default ", mazes.count, ")");
    if (option.name != "ends") continue;
    option.help = "where the start and the goal lie (default: anywhere, if the mazes have marks)";
    option.set = [this, set = option.set](std::string_view text) {
      set(text);
      names_ends = true;
    };
  }
  AppendOptions(all, grading.options());
  return all;
}

std::optional<StressFailure> Stress(StressPlan& plan, JobSpec& spec,
                                    const std::function<void(int64_t)>& on_progress) {
  MazeRecipe& recipe = plan.mazes.recipe;
  // A filter may need the largest sizes.
  const bool grows = recipe.min_length == 0 && recipe.bins == 0 && !recipe.unsolvable;
  if (recipe.rows == 0) {
    recipe.rows = recipe.cols = 1;
    recipe.most_rows = recipe.most_cols = kLongestStressSide;
  }
  plan.mazes.Settle(spec);
  ProgramJudge judge(plan);
  const auto is_stopped = [&] { return plan.limits.stop != nullptr && *plan.limits.stop; };
  Arena arena;
  for (int64_t index = 0; index < plan.mazes.count && !is_stopped(); ++index) {
    on_progress(index);
    arena.Reset();
    const Record maze = MazeGenerator(RecipeFor(plan, grows, index)).Make(index, arena);
    std::optional<ProgramJudge::Failure> failure = judge.Try(maze);
    if (!failure || is_stopped()) continue;
    const int64_t deadline =
        NowNs() + static_cast<int64_t>(std::max(60.0, 15 * plan.limits.seconds) * 1e9);
    const auto still_fails = [&](const Record& smaller) {
      std::optional<ProgramJudge::Failure> again =
          NowNs() < deadline && !is_stopped() ? judge.Try(smaller) : std::nullopt;
      if (!again || again->kind != failure->kind) return false;
      failure = std::move(again);
      return true;
    };
    const Grid least = Shrink(maze, plan.mazes.marked, still_fails, arena).grid;
    failure->text.report.insert(
        0, Cat("maze ", index, " of seed ", recipe.seed, " failed, at ", maze.grid.rows, "x",
               maze.grid.cols,
               least.cells() < maze.grid.cells() ? Cat("; shrunk to ", least.rows, "x", least.cols)
                                                 : "",
               "\n"));
    return failure->text;
  }
  return std::nullopt;
}

}  // namespace bitmaze
