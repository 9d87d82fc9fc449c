#include "app/jobs/show.h"

#include <algorithm>
#include <optional>

#include "app/jobs/kept_record.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/scale.h"
#include "io/read/messages.h"
#include "io/read/record_visitor.h"
#include "io/write/extensions.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

std::string AnswerCaption(const Record& record, const Result& result, Unit unit) {
  if (result.status == Status::kBlocked) {
    return Cat("blocked: an end is on a wall",
               record.wall_digit_assumed ? " (if 0 is the wall, add --wall 0)" : "");
  }
  if (result.route == Result::Route::kNone) return "no route";
  if (result.route == Result::Route::kUnknown) return "not solved";
  TextBuffer length;
  AppendLength(record, result.cost, unit, length);
  if (record.query.rules.moves == Moves::kOctile) return Cat("cost ", length.view());
  return Cat(length.view(), unit == Unit::kCells ? " cell" : " move",
             length.view() == "1" ? "" : "s");
}

// On the wall or the cell that the first illegal move meets, or else where the path stops.
Cell FaultCell(const Grid& grid, const Grade& grade, const Trail& trail) {
  const Cell end = trail.end.cell;
  if (grade.fault == AnswerFault::kNone) return kNoCell;
  if (!ContainsUserCell(grid, trail.stray)) return end;
  const Cell stray = ToRaster(grid, trail.stray);
  const bool is_between = grid.scale == 2 && grade.fault == AnswerFault::kWall;
  return is_between ? Cell{(end.row + stray.row) / 2, (end.col + stray.col) / 2} : stray;
}

DrawnRoute SubmittedRoute(const Grid& grid, const Graded& graded, Arena& arena) {
  if (graded.claim && graded.claim->painted != nullptr) {
    return {.painted = arena.Copy(std::span(graded.claim->painted, grid.word_count())).data()};
  }
  if (!graded.grade.trail) return {};
  const Trail& trail = *graded.grade.trail;
  std::vector<Step> steps;
  for (const Step move : trail.moves) steps.insert(steps.end(), grid.scale, move);
  return {.start = trail.start,
          .steps = arena.Copy<Step>(steps),
          .fault = FaultCell(grid, graded.grade, trail)};
}

}  // namespace

Options ShowPlan::options() {
  constexpr int64_t kMostOnSheet = 1000;
  Options all = {
      {"index", "N|A-B",
       "which maze or query of the input, from 0; a range gives a sheet (default 0)",
       [this](std::string_view text) {
         const size_t dash = text.find('-', 1);
         first = last = ParseNumber(text.substr(0, dash), 0, INT64_MAX - kMostOnSheet);
         if (dash != text.npos)
           last = ParseNumber(text.substr(dash + 1), first, first + kMostOnSheet - 1);
       }},
      FlagOption("distances", "show each cell's distance from the start", distances),
      FlagOption("distances-to-goal", "show each cell's distance to the goal", to_goal),
      FlagOption("animate", "write an SVG in which the frontier spreads over the distances",
                 animate),
      FlagOption("no-path", "leave the path out, as in a puzzle", hide_path),
      TextOption("answers", "FILE",
                 "draw these answers, as check reads them, with a cross at the first fault",
                 answers_path),
      TextOption("answer-field", "A.B",
                 "the answer's field, in --answers or else in the mazes' own records",
                 answer_field),
  };
  AppendOptions(all, grading.options());
  return all;
}

PictureKind PictureKindOf(const std::string& path) {
  const std::string extension = ExtensionOf(path);
  if (extension == ".svg") return PictureKind::kSvg;
  if (extension == ".png") return PictureKind::kPng;
  if (extension.empty() || extension == ".txt") return PictureKind::kText;
  throw UsageError(Cat("show writes .svg, .png or .txt, not ", extension));
}

struct Drawing::Item {
  // `grade` is null unless answers are drawn.
  Item(const Record& original, int64_t place, const ShowPlan& plan, const JobSpec& spec,
       const std::function<Graded(const Result&)>& grade)
      : maze(original), number(place) {
    const Record& record = maze.record;
    const Settings& settings = spec.settings;
    Result result = {.error = record.error};
    if (record.refusal == Refusal::kNone && (plan.distances || plan.to_goal || plan.animate)) {
      result = Measure(plan.to_goal, settings.limits);
    }
    const bool is_solved = result.error.empty() && !record.query.starts.empty() && !plan.hide_path;
    bool is_drawn = result.error.empty();
    if (is_solved) {
      Solver({.kernel = spec.kernel,
              .wanted = {.ends = true, .path = true},
              .order = settings.order,
              .limits = settings.limits})
          .Solve({&record, 1}, {&result, 1}, arena);
      is_drawn = result.status != Status::kInvalid;
    }
    if (!result.error.empty()) complaint = ComplaintAbout(record, result.error);
    if (!is_drawn) return;

    label = is_solved ? AnswerCaption(record, result, settings.unit)
                      : Cat(UserRows(record.grid), "x", UserCols(record.grid));
    caption = Cat(record.origin->source, record.origin->counts_queries ? ", query " : ", maze ",
                  record.index, record.id.empty() ? "" : Cat(" (", record.id, ")"), ": ",
                  UserRows(record.grid), "x", UserCols(record.grid), is_solved ? ", " + label : "");
    DrawnRoute route;
    if (grade && is_solved) {
      route = Judge(grade(result));
    } else if (HasRoute(result) && result.details != nullptr) {
      route = {.start = result.start, .steps = result.details->path};
    }
    if (scene.emplace(record, route, distances).farthest() >= 0) {
      caption += Cat("; distances ", plan.to_goal ? "to the goal" : "from the start", " up to ",
                     scene->farthest());
    }
    caption = Printable(caption);
  }

  // Fills `distances`. The result has only the cause, if there is a limit.
  Result Measure(bool to_goal, const Limits& limits) {
    const Record& record = maze.record;
    if (const auto cause = WhyNoField(record.query, to_goal); !cause.empty())
      throw UsageError(std::string(cause));
    distances.resize(UserRows(record.grid) * UserCols(record.grid));
    int32_t* const field = distances.data();
    Result result;
    Solver({.limits = limits, .fields_to_goal = to_goal})
        .Solve({&record, 1}, {&result, 1}, arena, {&field, 1});
    return {.error = result.status == Status::kLimit ? result.error : ""};
  }

  DrawnRoute Judge(const Graded& graded) {
    const Grade& grade = graded.grade;
    label = kVerdictNames[static_cast<int>(grade.verdict)];
    caption += Cat("; the answer is ", label, grade.reason.empty() ? "" : ": ", grade.reason);
    if (grade.verdict == Verdict::kIllegal)
      label += Cat(", ", kFaultNames[static_cast<int>(grade.fault)]);
    ink = grade.verdict == Verdict::kOptimal      ? kStartInk
          : grade.verdict == Verdict::kSuboptimal ? kLeverInk
                                                  : kGoalInk;
    return SubmittedRoute(maze.record.grid, graded, arena);
  }

  KeptRecord maze;
  int64_t number;
  Arena arena;
  std::vector<int32_t> distances;
  std::optional<Scene> scene;  // Empty if the maze cannot be drawn.
  std::string label = "invalid";
  std::string caption;
  std::string complaint;
  Ink ink = kWallInk;
};

Drawing::Drawing(JobSpec& spec, const ShowPlan& plan) : animate_(plan.animate) {
  Settings& settings = spec.settings;
  RequireKernelFits(spec.kernel, settings, kPathJob);
  const bool has_file = !plan.answers_path.empty() || plan.answer_bytes != nullptr;
  const bool grades = has_file || !plan.answer_field.empty();
  if (grades && plan.hide_path) throw UsageError("--no-path would hide the answers");
  if (plan.answers_path == "-" && std::ranges::count(spec.inputs.paths, "-") > 0) {
    throw UsageError("the mazes and the answers cannot both come from stdin");
  }
  settings.needs_start = !plan.to_goal || grades;
  settings.wants_answers = grades && !has_file;
  settings.answer_field = plan.answer_field;
  const std::unique_ptr<AnswerFile> answers =
      has_file ? OpenAnswerFile(plan.answer_bytes ? "<answers>" : plan.answers_path,
                                plan.answer_bytes, settings)
               : nullptr;
  AnswerGrader grader(plan.grading, settings);
  Arena arena;
  int64_t seen = 0;
  spec.VisitWhile([&](const Record& record) {
    const int64_t place = seen++;
    arena.Reset();
    Submission given = answers ? answers->Find(record, place, arena) : Submission();
    std::function<Graded(const Result&)> grade;
    if (grades) {
      grade = [&](const Result& truth) {
        if (answers == nullptr) return grader.GradeStored(record, truth);
        answers->Load(record, place, arena, given);
        return grader.GradeSubmitted(record, truth, given);
      };
    }
    if (place >= plan.first)
      items_.push_back(std::make_unique<Item>(record, place, plan, spec, grade));
    return place < plan.last;
  });
  if (items_.empty()) {
    throw UsageError(Cat("there is no maze at --index ", plan.first, ": the input has ", seen,
                         ", counted from 0"));
  }
}

Drawing::Drawing(Drawing&&) noexcept = default;
Drawing::~Drawing() = default;

void Drawing::RequireSound() const {
  for (const auto& item : items_) item->maze.RequireSound();
}

int64_t Drawing::cells() const {
  int64_t cells = 0;
  for (const auto& item : items_) cells += item->maze.record.grid.cells();
  return cells;
}

Shown Drawing::Render(PictureKind kind, TextStyle style, const WritePiece& write) const {
  if (animate_ && kind != PictureKind::kSvg) throw UsageError("--animate writes .svg");
  Shown shown;
  std::vector<Tile> tiles;
  for (const auto& item : items_) {
    shown.complaints += item->complaint;
    if (item->scene) shown.captions += item->caption + "\n";
    tiles.push_back({item->scene ? &*item->scene : nullptr, item->number, item->label,
                     item->caption, item->ink});
  }
  if (shown.captions.empty()) return shown;
  const Tile* const lone = tiles.size() == 1 ? tiles.data() : nullptr;
  if (kind == PictureKind::kPng) {
    write(lone ? DrawPng(*lone->scene) : DrawPngSheet(tiles));
  } else if (kind == PictureKind::kSvg) {
    lone ? DrawSvg(*lone->scene, lone->title, animate_, write)
         : DrawSvgSheet(tiles, animate_, write);
  } else {
    for (const Tile& tile : tiles) {
      if (!lone)
        write(Cat(&tile == tiles.data() ? "" : "\n", "maze ", tile.number, ": ", tile.label, "\n"));
      if (tile.scene != nullptr) DrawText(*tile.scene, style, write);
    }
  }
  return shown;
}

}  // namespace bitmaze
