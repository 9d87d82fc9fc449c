#include "engine/answers/answerer.h"

#include "engine/answers/simple_count.h"
#include "engine/answers/simple_rules.h"
#include "engine/answers/small_tracer.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

void Invalidate(std::string_view cause, Result& result) {
  result.status = Status::kInvalid;
  result.route = Result::Route::kUnknown;
  result.error = cause;
  result.details = nullptr;
}

int64_t LengthOf(const Result& result) {
  return result.route == Result::Route::kFound ? result.cost.straight : kNoRoute;
}

void Disagree(const Record& record, std::string_view judge, int64_t length, Result& result,
              Arena& arena) {
  const auto describe = [&](int64_t steps) {
    return steps < 0 ? "no route" : Cat("length ", UserMoves(record.grid, steps));
  };
  Invalidate(arena.Copy(Cat("verification failed: ", result.kernel, " found ",
                            describe(LengthOf(result)), ", but ", judge, " found ",
                            length == LengthOf(result) ? "another first path" : describe(length))),
             result);
}

std::string_view WhyNotCounted(const Query& query, const Wanted& wanted) {
  if (wanted.shortest_paths && query.rules.moves == Moves::kOctile) {
    return "shortest paths are not counted with octile moves; choose others with --moves";
  }
  return wanted.simple_paths ? WhyNoSimplePaths(query) : std::string_view();
}

}  // namespace

Answerer::Answerer(const SolveOptions& options)
    : options_(options),
      by_queue_(options.kernel == "queue"),
      has_details_(options.wanted != Wanted{.ends = options.wanted.ends}),
      guide_(options.order, options.limits),
      queue_(options.order, options.limits) {}

void Answerer::Complete(const Record& record, Progress progress, Result& result, Arena& arena) {
  if (const auto cause = WhyNotCounted(record.query, options_.wanted); !cause.empty()) {
    Invalidate(cause, result);
    return;
  }
  const int64_t began = NowNs();
  guide_is_ready_ = false;
  if (has_details_ && result.details == nullptr) result.details = arena.New<Details>();
  if (progress != Progress::kRoute) {
    WithinLimits(result, arena, [&] { FindRoute(record, progress, result, arena); });
  }
  if (has_details_ && result.status != Status::kInvalid) {
    WithinLimits(result, arena, [&] { Describe(record, *result.details, arena); });
    if (result.route != Result::Route::kUnknown) {
      WithinLimits(result, arena, [&] { CountShortest(record, result, arena); });
      WithinLimits(result, arena, [&] { CountSimple(record, result, arena); });
    }
  }
  result.time_ns += NowNs() - began;
}

void Answerer::FindRoute(const Record& record, Progress progress, Result& result, Arena& arena) {
  const bool ends_are_open = result.start == kNoCell || result.goal == kNoCell;
  const bool traced = options_.wanted.path || (options_.wanted.ends && ends_are_open);
  if (progress == Progress::kNothing) {
    SetLength(Search(record, traced, result.kernel), result);
  } else if (traced && result.route == Result::Route::kFound) {
    std::string_view tracer;
    const int64_t length = Search(record, traced, tracer);
    if (length != LengthOf(result)) return Disagree(record, tracer, length, result, arena);
  }
  if (traced && result.route == Result::Route::kFound) {
    if (guide_is_ready_) guide_.FirstRoute(route_);
    result.start = route_.start;
    result.goal = route_.goal;
    if (options_.wanted.path) result.details->path = arena.Copy<Step>(route_.steps);
  }
  if (options_.verify) Verify(record, traced, result, arena);
}

// If `traced`, this either fills route_ or leaves the guide ready to.
int64_t Answerer::Search(const Record& record, bool traced, std::string_view& kernel) {
  if (by_queue_) {
    kernel = "queue";
    return queue_.Solve(record.grid, record.query, traced ? &route_ : nullptr);
  }
  if (traced && record.query.IsPlain()) return TracePlain(record, kernel);
  kernel = "planes";
  const int64_t length =
      guide_.Solve(record.grid, record.query, traced || options_.wanted.shortest_paths);
  guide_is_ready_ = true;
  return length;
}

// Every shortest route reaches the lever after the same number of steps, so the first one is the
// first path of each leg in turn.
int64_t Answerer::TracePlain(const Record& record, std::string_view& kernel) {
  const Query& query = record.query;
  const bool small = IsSmall(record.grid);
  const bool moderate = ByteTracer::Accepts(record.grid);
  kernel = small ? "levels" : moderate ? "bytes" : "planes";
  route_.start = query.starts[0];
  route_.goal = query.goals[0];
  route_.steps.clear();
  const auto trace = [&](std::span<const Cell> from, std::span<const Cell> to) {
    if (small) return TraceSmall(record.grid, from[0], to[0], options_.order, route_.steps);
    if (moderate) return bytes_.Trace(record.grid, from[0], to[0], options_.order, route_.steps);
    if (guide_.Solve(record.grid, {.starts = from, .goals = to}, true) == kNoRoute) return false;
    guide_.FirstRoute(other_route_);
    route_.steps.insert(route_.steps.end(), other_route_.steps.begin(), other_route_.steps.end());
    return true;
  };
  const bool found = query.levers.empty()
                         ? trace(query.starts, query.goals)
                         : trace(query.starts, query.levers) && trace(query.levers, query.goals);
  return found ? std::ssize(route_.steps) : kNoRoute;
}

void Answerer::Verify(const Record& record, bool traced, Result& result, Arena& arena) {
  const int64_t length = queue_.Solve(record.grid, record.query, traced ? &other_route_ : nullptr);
  if (length != LengthOf(result) || (traced && length >= 0 && other_route_ != route_)) {
    Disagree(record, "the plain queue", length, result, arena);
  }
}

void Answerer::Describe(const Record& record, Details& details, Arena& arena) {
  const auto keep = [&](const HashDigits& digits) {
    return arena.Copy(std::string_view(digits.data(), digits.size()));
  };
  const Wanted& wanted = options_.wanted;
  if (wanted.hash) details.hash = keep(hasher_.Hash(record.grid, record.query));
  if (wanted.symmetric_hash) {
    details.symmetric_hash = keep(hasher_.SymmetricHash(record.grid, record.query));
  }
  if (wanted.shape && !record.query.starts.empty()) {
    survey_.Measure(record.grid, record.query, details);
  }
}

void Answerer::CountShortest(const Record& record, Result& result, Arena& arena) {
  if (!options_.wanted.shortest_paths) return;
  if (result.route == Result::Route::kNone) {
    result.details->shortest_paths = "0";
    return;
  }
  if (!guide_is_ready_ || result.status == Status::kLimit) {
    const int64_t length = guide_.Solve(record.grid, record.query, true);
    if (length != LengthOf(result)) return Disagree(record, "planes", length, result, arena);
  }
  result.details->shortest_paths = arena.Copy(std::string_view(counter_.Count(guide_)));
}

void Answerer::CountSimple(const Record& record, Result& result, Arena& arena) const {
  if (!options_.wanted.simple_paths || result.status == Status::kInvalid) return;
  result.details->simple_paths =
      result.route == Result::Route::kNone
          ? "0"
          : arena.Copy(CountSimplePaths(record.grid, record.query, options_.limits));
}

}  // namespace bitmaze
