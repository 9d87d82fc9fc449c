#include "app/jobs/show.h"

#include <optional>

#include "app/jobs/job_spec.h"
#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/scale.h"
#include "io/read/input_source.h"
#include "io/read/messages.h"
#include "io/read/record_visitor.h"
#include "io/write/extensions.h"
#include "io/write/output_file.h"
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

std::string CaptionOf(const ShowPlan& plan, const Record& record, const Result& result,
                      const Scene& scene) {
  std::string text = Cat(record.origin->source,
                         record.origin->counts_queries ? ", query " : ", maze ", record.index);
  if (!record.id.empty()) text += Cat(" (", record.id, ")");
  text += Cat(": ", UserRows(record.grid), "x", UserCols(record.grid));
  if (!record.query.starts.empty() && !plan.hide_path)
    text += ", " + AnswerCaption(record, result, plan.settings.unit);
  if (scene.farthest() >= 0) {
    text += Cat("; distances ", plan.to_goal ? "to the goal" : "from the start", " up to ",
                scene.farthest());
  }
  return Printable(text);
}

// Empty unless the plan asks for it. A limit leaves its cause in `result`.
std::vector<int32_t> FieldOf(const ShowPlan& plan, const Record& record, Result& result,
                             Arena& arena) {
  if (!plan.distances && !plan.to_goal) return {};
  if (const auto cause = WhyNoField(record.query); !cause.empty())
    throw UsageError(std::string(cause));
  std::vector<int32_t> distances(UserRows(record.grid) * UserCols(record.grid));
  int32_t* const field = distances.data();
  Solver({.limits = plan.settings.limits, .fields_to_goal = plan.to_goal})
      .Solve({&record, 1}, {&result, 1}, arena, {&field, 1});
  return distances;
}

// The extension of the output.
std::string PictureKind(const ShowPlan& plan) {
  std::string extension = ExtensionOf(plan.output);
  if (!extension.empty() && extension != ".svg" && extension != ".png" && extension != ".txt") {
    throw UsageError(Cat("show writes .svg, .png or .txt, not ", extension));
  }
  return extension;
}

}  // namespace

Options ShowPlanOptions(ShowPlan& plan) {
  return {
      NumberOption("index", "which maze or query of the input, from 0 (default 0)", plan.index),
      FlagOption("distances", "show each cell's distance from the start", plan.distances),
      FlagOption("distances-to-goal", "show each cell's distance to the goal", plan.to_goal),
      FlagOption("no-path", "leave the path out, as in a puzzle", plan.hide_path),
  };
}

Shown DrawRecord(const ShowPlan& plan, const Record& record, const WritePiece& write) {
  const std::string kind = PictureKind(plan);
  if (record.refusal != Refusal::kNone) return {.complaint = ComplaintAbout(record, record.error)};
  Arena arena;
  Result measured;
  const std::vector<int32_t> distances = FieldOf(plan, record, measured, arena);
  if (measured.status == Status::kLimit)
    return {.complaint = ComplaintAbout(record, measured.error)};
  Solver solver({.kernel = plan.kernel,
                 .wanted = {.ends = true, .path = true},
                 .order = plan.settings.order,
                 .limits = plan.settings.limits});
  Result result;
  if (!record.query.starts.empty() && !plan.hide_path) {
    solver.Solve({&record, 1}, {&result, 1}, arena);
    if (result.status == Status::kInvalid)
      return {.complaint = ComplaintAbout(record, result.error)};
  }
  const Scene scene(record, result, distances);
  Shown shown = {.caption = CaptionOf(plan, record, result, scene)};
  if (!result.error.empty()) shown.complaint = ComplaintAbout(record, result.error);

  if (kind == ".png") {
    write(DrawPng(scene));
  } else if (kind == ".svg") {
    DrawSvg(scene, shown.caption, write);
  } else {
    DrawText(scene, plan.style, write);
  }
  return shown;
}

Shown ShowMaze(const ShowPlan& plan) {
  PictureKind(plan);  // These two throw before any input is read.
  RequireKernelFits(plan.kernel, plan.settings, kPathJob);
  if (plan.index == INT64_MAX) throw UsageError("--index is too large");
  Settings settings = plan.settings;
  settings.needs_start = !plan.to_goal;
  const auto source =
      InputSource::OfPaths({plan.input}, settings, {.end = plan.index + 1}, plan.skipped);

  std::optional<OutputFile> file;
  const auto write = [&](std::string_view piece) {
    if (!file) file.emplace(plan.output);
    file->Write(piece);
  };
  Shown shown;
  int64_t seen = 0;
  VisitRecords(*source, plan.threads, [&](const Record& record) {
    if (seen++ == plan.index) shown = DrawRecord(plan, record, write);
  });
  if (seen <= plan.index) {
    throw UsageError(Cat("there is no maze at --index ", plan.index, ": the input has ", seen,
                         ", counted from 0"));
  }
  if (file) file->Close();
  return shown;
}

}  // namespace bitmaze
