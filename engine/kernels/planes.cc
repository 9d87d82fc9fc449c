// Any job under any rule, in linear time and about a byte a cell: the sparse bitset frontier of
// rules/flood.h. It takes what suits no other kernel, and all tours.

#include "engine/answers/level_sweep.h"
#include "engine/routes/field.h"
#include "engine/rules/guide.h"
#include "engine/rules/survey.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

class PlaneSearch final : public Search {
 public:
  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    if (guide_ == nullptr || question.order != order_ ||
        question.limits.states != guide_->limits().states) {
      guide_ = std::make_unique<Guide>(order_ = question.order, question.limits);
    }
    for (Leg* leg : legs) {
      const std::span<const Cell> source = {&leg->source, 1};
      if (question.Wants(kShapeJob)) leg->shape = survey_.Shape(leg->grid, source, question.moves);
      if (question.Wants(kFieldJob)) survey_.Field(leg->grid, source, question.moves, leg->field);
      const Query query = {.starts = {&leg->target, 1},
                           .goals = source,
                           .rules = {.moves = question.moves, .breaks = question.breaks}};
      if (question.breaks > kFewBreaks && !question.Wants(kCountJob) &&
          guide_->FindRouteIgnoringWalls(leg->grid, query, route_)) {
        leg->length = std::ssize(route_.steps);
        if (question.Wants(kPathJob)) leg->path = arena.Copy<Step>(route_.steps);
        continue;
      }
      leg->length = question.jobs == kFieldJob
                        ? LengthInField(*leg)
                        : guide_->Solve(leg->grid, query, question.Wants(kPathJob | kCountJob));
      if (leg->length < 0) continue;
      if (question.Wants(kPathJob)) {
        if (question.breaks == 0 && leg->length > kLongPath) guide_->ReleaseFlood();
        Step* const steps = arena.Allocate<Step>(leg->length);
        guide_->FirstRoute(steps);
        leg->path = {steps, static_cast<size_t>(leg->length)};
      }
      if (question.Wants(kCountJob)) leg->count = arena.Copy(counter_.Count(*guide_));
    }
    meter.Add(guide_->TakeWork());
    meter.Add(survey_.TakeWork());
  }

 private:
  static constexpr int64_t kLongPath = 1 << 20;

  Order order_{};
  std::unique_ptr<Guide> guide_;
  Route route_;
  ShortestPathCounter counter_;
  Survey survey_;
};

}  // namespace

Kernel PlanesKernel() {
  Skills skills = kEverySkill;
  skills.octile = 0;
  return {.name = "planes",
          .summary = "a sparse bitset frontier, with a plane for each count of broken walls",
          .skills = skills,
          .make = MakeSearch<PlaneSearch>};
}

}  // namespace bitmaze
