#include "engine/answers/answerer.h"

#include <array>
#include <numbers>

#include "absl/strings/str_format.h"
#include "engine/answers/leg_solver.h"
#include "engine/answers/simple_count.h"
#include "engine/answers/simple_rules.h"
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

std::string DescribeLength(const Record& record, int64_t steps) {
  return steps < 0 ? "no route" : Cat("length ", UserMoves(record.grid, steps));
}

std::string DescribeCost(const Record& record, const Result& result) {
  if (record.query.rules.moves != Moves::kOctile || result.route != Result::Route::kFound) {
    return DescribeLength(record, LengthOf(result));
  }
  return Cat(result.cost.straight, " straight and ", result.cost.diagonal, " diagonal steps");
}

void Disagree(const Record& record, std::string_view judge, std::string_view finding,
              Result& result, Arena& arena) {
  Invalidate(arena.Copy(Cat("verification failed: ", result.kernel, " found ",
                            DescribeCost(record, result), ", but ", judge, " found ", finding)),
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
  if (result.status == Status::kInvalid && !result.error.empty()) return;
  if (const auto cause = WhyNotCounted(record.query, options_.wanted); !cause.empty()) {
    Invalidate(cause, result);
    return;
  }
  const int64_t began = NowNs();
  guide_is_ready_ = false;
  if (has_details_ && result.details == nullptr) result.details = arena.New<Details>();
  if (progress == Progress::kNothing) {
    WithinLimits(result, arena, [&] { FindRoute(record, result, arena); });
  }
  if (has_details_) WithinLimits(result, arena, [&] { Describe(record, *result.details, arena); });
  if (result.route != Result::Route::kUnknown) {
    if (progress != Progress::kUnverified) {
      WithinLimits(result, arena, [&] { CountShortest(record, result, arena); });
    }
    WithinLimits(result, arena, [&] { CountSimple(record, result, arena); });
    if (options_.verify && result.status != Status::kBlocked && result.status != Status::kInvalid) {
      WithinLimits(result, arena, [&] { Verify(record, result, arena); });
    }
  }
  result.time_ns += NowNs() - began;
}

void Answerer::FindRoute(const Record& record, Result& result, Arena& arena) {
  const bool ends_are_open = result.start == kNoCell || result.goal == kNoCell;
  const bool traced = options_.wanted.path || (options_.wanted.ends && ends_are_open);
  result.kernel = by_queue_ ? "queue" : "planes";
  const bool is_counted = options_.wanted.shortest_paths;
  if (by_queue_) {
    SetLength(queue_.Solve(record.grid, record.query, traced ? &route_ : nullptr), result);
  } else if (record.query.rules.breaks > kFewBreaks && !is_counted &&
             guide_.FindRouteIgnoringWalls(record.grid, record.query, route_)) {
    SetLength(std::ssize(route_.steps), result);
  } else {
    SetLength(guide_.Solve(record.grid, record.query, traced || is_counted), result);
    guide_is_ready_ = true;
  }
  if (!traced || result.route != Result::Route::kFound) return;
  if (guide_is_ready_) guide_.FirstRoute(route_);
  result.start = route_.start;
  result.goal = route_.goal;
  if (options_.wanted.path) result.details->path = arena.Copy<Step>(route_.steps);
}

// Compares all that a limit has left of the row.
void Answerer::Verify(const Record& record, Result& result, Arena& arena) {
  if (record.query.rules.moves == Moves::kOctile) return VerifyCost(record, result, arena);
  const auto disagree = [&](std::string_view finding) {
    Disagree(record, "the plain queue", finding, result, arena);
  };
  const Query& query = record.query;
  const Details details = result.details != nullptr ? *result.details : Details();
  const bool has_ends = result.start != kNoCell && result.goal != kNoCell;
  const bool traced =
      !details.path.empty() || (has_ends && query.starts.size() + query.goals.size() > 2);
  const int64_t length = queue_.Solve(record.grid, query, traced ? &route_ : nullptr);
  if (length != LengthOf(result)) return disagree(DescribeLength(record, length));
  if (length >= 0 && traced &&
      (route_.start != result.start || route_.goal != result.goal ||
       (!details.path.empty() && !std::ranges::equal(route_.steps, details.path)))) {
    return disagree("another first path");
  }
  if (length >= 0 && !details.shortest_paths.empty()) {
    ToDecimal(queue_.Count(record.grid, query), digits_);
    if (digits_ != details.shortest_paths) return disagree("another count of paths");
  }
  if (details.shape.reachable < 0 || query.starts.size() != 1) return;
  Leg leg = {record.grid, query.starts[0], query.starts[0]};
  Leg* const asked = &leg;
  KernelRunner("queue").Answer({.jobs = kShapeJob, .moves = query.rules.moves}, {&asked, 1}, arena);
  if (leg.limit.empty() && leg.shape != details.shape) disagree("another shape");
}

// Under octile moves, the plain queue is Dijkstra's search cell by cell.
void Answerer::VerifyCost(Record record, Result& result, Arena& arena) {
  if (octile_queue_ == nullptr) {
    octile_queue_ = std::make_unique<Solver>(SolveOptions{.kernel = "queue",
                                                          .wanted = {.path = options_.wanted.path},
                                                          .order = options_.order,
                                                          .limits = options_.limits});
  }
  record.shared = nullptr;
  Result judged;
  octile_queue_->Solve({&record, 1}, {&judged, 1}, arena);
  if (judged.status == Status::kLimit) throw LimitReached(std::string(judged.error));
  if (judged.route != result.route || judged.cost != result.cost) {
    Disagree(record, "the plain queue", DescribeCost(record, judged), result, arena);
  } else if (judged.details != nullptr && result.details != nullptr &&
             !std::ranges::equal(judged.details->path, result.details->path)) {
    Disagree(record, "the plain queue", "another path", result, arena);
  }
}

void Answerer::Describe(const Record& record, Details& details, Arena& arena) {
  const auto hash = [&](HashKind kind) {
    const HashDigits digits = DigitsOf(hasher_.Hash(record.grid, record.query, kind));
    return arena.Copy(std::string_view(digits.data(), digits.size()));
  };
  const Wanted& wanted = options_.wanted;
  const Query& query = record.query;
  if (wanted.hash) details.hash = hash(kExactHash);
  if (wanted.symmetric_hash) details.symmetric_hash = hash(kSymmetricHash);
  if (wanted.walls_hash) details.walls_hash = hash(kWallsHash);
  if (wanted.symmetric_walls_hash) details.symmetric_walls_hash = hash(kSymmetricWallsHash);
  if (wanted.leg_lengths) details.leg_lengths = arena.Copy(LegLengths(record, arena));
  if (wanted.shape && details.shape.reachable < 0 && !query.starts.empty()) {
    details.shape = survey_.Shape(record.grid, query.starts, query.rules.moves);
  }
}

// Empty unless the route has two legs that do not depend on each other.
std::string Answerer::LegLengths(const Record& record, Arena& arena) {
  const Query& query = record.query;
  if (query.levers.size() != 1 || query.starts.empty() || query.rules.keys ||
      query.rules.breaks > 0 || (query.rules.all_goals && query.goals.size() > 1)) {
    return "";
  }
  if (leg_solver_ == nullptr) {
    leg_solver_ = std::make_unique<Solver>(
        SolveOptions{.kernel = options_.kernel, .limits = options_.limits});
  }
  std::array<Record, 2> legs = {record, record};
  legs[0].query.goals = legs[1].query.starts = query.levers;
  legs[0].query.levers = legs[1].query.levers = {};
  std::array<Result, 2> results;
  leg_solver_->Solve(legs, results, arena);
  const auto length = [&](const Result& leg) {
    if (leg.status == Status::kLimit) throw LimitReached(std::string(leg.error));
    if (query.rules.moves != Moves::kOctile || leg.route != Result::Route::kFound) {
      return Cat(LengthOf(leg) < 0 ? -1 : UserMoves(record.grid, leg.cost.straight));
    }
    return absl::StrFormat("%.8f",
                           static_cast<double>(leg.cost.straight) +
                               static_cast<double>(leg.cost.diagonal) * std::numbers::sqrt2);
  };
  return Cat(length(results[0]), " ", length(results[1]));
}

void Answerer::CountShortest(const Record& record, Result& result, Arena& arena) {
  if (!options_.wanted.shortest_paths) return;
  if (result.route == Result::Route::kNone) {
    result.details->shortest_paths = "0";
    return;
  }
  if (!by_queue_ && (!guide_is_ready_ || result.status == Status::kLimit)) {
    const int64_t length = guide_.Solve(record.grid, record.query, true);
    if (length != LengthOf(result)) {
      return Disagree(record, "planes", DescribeLength(record, length), result, arena);
    }
  }
  ToDecimal(by_queue_ ? queue_.Count(record.grid, record.query) : counter_.Count(guide_), digits_);
  result.details->shortest_paths = arena.Copy(std::string_view(digits_));
}

void Answerer::CountSimple(const Record& record, Result& result, Arena& arena) const {
  if (!options_.wanted.simple_paths || result.status == Status::kInvalid) return;
  result.details->simple_paths =
      result.route == Result::Route::kNone
          ? "0"
          : arena.Copy(CountSimplePaths(record.grid, record.query, options_.limits));
}

}  // namespace bitmaze
