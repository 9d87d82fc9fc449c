#include "engine/grading/grader.h"

#include <algorithm>
#include <cmath>
#include <new>
#include <numbers>

#include "absl/strings/str_format.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

constexpr double kOctileTolerance = 1e-5;  // As a share of the cost.

bool HasRoute(const Result& truth) { return truth.route == Result::Route::kFound; }
bool IsOctile(const Record& record) { return record.query.rules.moves == Moves::kOctile; }

double ValueOf(const Grid& grid, Cost cost) {
  return static_cast<double>(UserMoves(grid, cost.straight)) +
         static_cast<double>(cost.diagonal) * std::numbers::sqrt2;
}

std::string NoRouteText(const Result& truth) {
  return truth.status == Status::kBlocked ? "there is no route: an end is on a wall"
                                          : "there is no route";
}

Grade JudgeLength(const Record& record, const Result& truth, const Claim& claim) {
  if (!HasRoute(truth)) return {Verdict::kWrong, NoRouteText(truth)};
  const double right = ValueOf(record.grid, truth.cost);
  const double tolerance =
      IsOctile(record) ? std::max(kOctileTolerance * right, claim.least_tolerance) : 0;
  const double error = std::abs(claim.length - right);
  if (error <= tolerance) return {};
  return {Verdict::kWrong,
          absl::StrFormat("%.10g too %s", error, claim.length < right ? "short" : "long")};
}

// For a legal path that finishes.
Grade Compare(const Record& record, const Result& truth, Cost cost) {
  if (truth.status == Status::kBlocked) return {Verdict::kIllegal, NoRouteText(truth)};
  if (HasRoute(truth) && cost == truth.cost) return {};
  const double excess = ValueOf(record.grid, cost) - ValueOf(record.grid, truth.cost);
  if (!HasRoute(truth) || excess < 0) {
    return {Verdict::kInvalid,
            Cat("verification failed: the path is legal, and beats what ", truth.kernel, " found")};
  }
  return {Verdict::kSuboptimal, Cat(IsOctile(record) ? absl::StrFormat("%.8f", excess)
                                                     : CountOf(std::llround(excess), "move"),
                                    " longer than the shortest")};
}

std::string WhyStopped(const Record& record, Obstacle obstacle, Cell from, Step step) {
  const std::string to = CellText(After(from, step));
  if (obstacle == Obstacle::kEdge) return Cat("leaves the grid from ", CellText(from));
  if (obstacle == Obstacle::kDoor) return Cat("enters the door at ", to, " without its key");
  if (obstacle == Obstacle::kCorner) return Cat("cuts a corner from ", CellText(from), " to ", to);
  const int32_t breaks = record.query.rules.breaks;
  return Cat(record.grid.scale == 1 ? Cat("enters the wall at ", to)
                                    : Cat("crosses the wall from ", CellText(from), " to ", to),
             breaks > 0 ? Cat("; only ", breaks, " may be broken") : "");
}

// From best to worst, for choosing among starts.
int RankOf(Verdict verdict) {
  if (verdict == Verdict::kInvalid) return -1;
  return verdict == Verdict::kIllegal ? static_cast<int>(kVerdictNames.size())
                                      : static_cast<int>(verdict);
}

std::optional<Step> StepBetween(Cell from, Cell to) {
  for (int step = 0; step < 8; ++step) {
    if (After(from, static_cast<Step>(step)) == to) return static_cast<Step>(step);
  }
  return std::nullopt;
}

}  // namespace

Grade Grader::Judge(const Record& record, const Result& truth, const Claim& claim) {
  if (claim.kind == Claim::Kind::kDenial) {
    return HasRoute(truth) ? Grade{Verdict::kWrong, "there is a route"} : Grade{};
  }
  if (claim.kind == Claim::Kind::kLength) return JudgeLength(record, truth, claim);
  try {
    if (claim.kind == Claim::Kind::kPainted) return paintings_.Judge(record, truth, claim.painted);
    rules_.Reset(record.grid, record.query, kDefaultOrder);
    return claim.kind == Claim::Kind::kMoves ? JudgeMoves(record, truth, claim.moves)
                                             : JudgeCells(record, truth, claim.cells);
  } catch (const LimitReached& limit) {
    return {Verdict::kInvalid, limit.what()};
  } catch (const std::bad_alloc&) {
    return {Verdict::kInvalid, "out of memory"};
  }
}

// Moves do not say where they begin, so they get the start that suits them best.
Grade Grader::JudgeMoves(const Record& record, const Result& truth,
                         std::span<const Step> moves) const {
  if (moves.empty() && !HasRoute(truth)) return {};
  std::optional<Grade> best;
  for (const Cell start : rules_.starts()) {
    Grade grade = Walk(record, truth, start, moves);
    if (!best || RankOf(grade.verdict) < RankOf(best->verdict)) best = std::move(grade);
    if (best->verdict == Verdict::kOptimal) break;
  }
  return best ? std::move(*best) : Grade{Verdict::kIllegal, NoRouteText(truth)};
}

Grade Grader::JudgeCells(const Record& record, const Result& truth, std::span<const Cell> cells) {
  if (cells.empty()) return JudgeMoves(record, truth, {});
  const Grid& grid = record.grid;
  const auto is_start = [&](Cell start) { return ToUser(grid, start) == cells[0]; };
  if (std::ranges::none_of(record.query.starts, is_start)) {
    return {Verdict::kIllegal, Cat("begins at ", CellText(cells[0]), ", which is not the start")};
  }
  if (std::ranges::none_of(rules_.starts(), is_start)) {
    return {Verdict::kIllegal, Cat("begins on the wall at ", CellText(cells[0]))};
  }
  moves_.clear();
  for (size_t i = 1; i < cells.size(); ++i) {
    const std::optional<Step> step = StepBetween(cells[i - 1], cells[i]);
    if (!step) break;
    moves_.push_back(*step);
  }
  Grade grade = Walk(record, truth, ToRaster(grid, cells[0]), moves_);
  const size_t next = moves_.size() + 1;
  if (next == cells.size()) return grade;
  if (grade.verdict == Verdict::kIllegal) return {Verdict::kIllegal, std::move(grade.reason)};
  const std::string from = CellText(cells[next - 1]);
  return {Verdict::kIllegal,
          cells[next] == cells[next - 1]
              ? Cat("move ", next, " stays at ", from)
              : Cat("move ", next, " jumps from ", from, " to ", CellText(cells[next]))};
}

Grade Grader::Walk(const Record& record, const Result& truth, Cell start,
                   std::span<const Step> moves) const {
  const Grid& grid = record.grid;
  Cost cost = {.straight = std::ssize(moves) * grid.scale};
  if (IsOctile(record)) {
    cost.diagonal = std::ranges::count_if(moves, IsDiagonal);
    cost.straight -= cost.diagonal;
  }
  State state = rules_.Begin(start);
  for (size_t i = 0; i < moves.size(); ++i) {
    const Step step = moves[i];
    const Cell from = ToUser(grid, state.cell);
    if (IsDiagonal(step) && rules_.moves() == Moves::kFour) {
      return {Verdict::kIllegal, Cat("move ", i + 1, " is a diagonal from ", CellText(from)), cost};
    }
    Obstacle obstacle =
        ContainsUserCell(grid, After(from, step)) ? Obstacle::kNone : Obstacle::kEdge;
    for (int part = 0; part < grid.scale && obstacle == Obstacle::kNone; ++part) {
      obstacle = rules_.Move(state, step);
    }
    if (obstacle == Obstacle::kNone) continue;
    return {Verdict::kIllegal, Cat("move ", i + 1, " ", WhyStopped(record, obstacle, from, step)),
            cost};
  }
  // A search ends a tour at its last goal, but a submitted path may run on past it.
  const bool ends_well = record.query.goals.empty() || rules_.IsGoal(state.cell);
  if (!rules_.Finished(state) || !ends_well) {
    return {Verdict::kIncomplete, WhyUnfinished(state), cost};
  }
  Grade grade = Compare(record, truth, cost);
  grade.cost = cost;
  return grade;
}

std::string Grader::WhyUnfinished(const State& state) const {
  const Grid& grid = rules_.grid();
  for (const Spot& mark : rules_.marks()) {
    const uint64_t lacked = mark.bits & ~state.held;
    if (lacked == 0) continue;
    const char* const what = (lacked & Rulebook::kKeyBits) != 0     ? "key"
                             : (lacked & Rulebook::kLeverBits) != 0 ? "lever"
                                                                    : "goal";
    return Cat("skips the ", what, " at ", CellText(ToUser(grid, mark.cell)));
  }
  return Cat("ends at ", CellText(ToUser(grid, state.cell)), ", which is not ",
             rules_.goals().size() > 1 ? "a goal" : "the goal");
}

}  // namespace bitmaze
