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
  if (truth.status == Status::kBlocked)
    return {Verdict::kIllegal, NoRouteText(truth), {}, AnswerFault::kWall};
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
  return best ? std::move(*best)
              : Grade{Verdict::kIllegal, NoRouteText(truth), {}, AnswerFault::kWall};
}

Grade Grader::JudgeCells(const Record& record, const Result& truth, std::span<const Cell> cells) {
  if (cells.empty()) return JudgeMoves(record, truth, {});
  const Grid& grid = record.grid;
  const auto is_start = [&](Cell start) { return ToUser(grid, start) == cells[0]; };
  const auto leads_there = [&](Cell start) {
    const std::optional<Step> step = StepBetween(ToUser(grid, start), cells[0]);
    return step && (!IsDiagonal(*step) || rules_.moves() != Moves::kFour);
  };
  const std::span<const Cell> starts = rules_.starts();
  auto start = std::ranges::find_if(starts, is_start);
  if (start != starts.end()) {
    cells = cells.subspan(1);
  } else if (std::ranges::any_of(record.query.starts, is_start)) {
    return {Verdict::kIllegal,
            Cat("begins on the wall at ", CellText(cells[0])),
            {},
            AnswerFault::kWall};
  } else if (start = std::ranges::find_if(starts, leads_there); start == starts.end()) {
    Grade grade = {Verdict::kIllegal,
                   Cat("begins at ", CellText(cells[0]), ", which is not the start"),
                   {},
                   AnswerFault::kWrongStart};
    if (!starts.empty()) grade.trail = {starts[0], {}, rules_.Begin(starts[0]), cells[0]};
    return grade;
  }

  moves_.clear();
  Cell last = ToUser(grid, *start);
  for (const Cell next : cells) {
    // A cell far outside could overflow the next one's place.
    const auto step = ContainsUserCell(grid, last) ? StepBetween(last, next) : std::nullopt;
    if (!step) break;
    moves_.push_back(*step);
    last = next;
  }
  Grade grade = Walk(record, truth, *start, moves_);
  if (moves_.size() == cells.size() || (stops_at_goal_ && grade.fault == AnswerFault::kNone))
    return grade;
  grade.cost.reset();
  if (grade.verdict == Verdict::kIllegal) return grade;
  const Cell next = grade.trail->stray = cells[moves_.size()];
  grade.verdict = Verdict::kIllegal;
  grade.fault = AnswerFault::kJump;
  grade.reason = Cat("move ", moves_.size() + 1, next == last ? " stays at " : " jumps from ",
                     CellText(last), next == last ? "" : Cat(" to ", CellText(next)));
  return grade;
}

// A search ends a tour at its last goal, but a submitted path may run on past it.
bool Grader::IsComplete(const Record& record, const State& state) const {
  return rules_.Finished(state) && (record.query.goals.empty() || rules_.IsGoal(state.cell));
}

Grade Grader::Walk(const Record& record, const Result& truth, Cell start,
                   std::span<const Step> moves) const {
  const Grid& grid = record.grid;
  Grade grade;
  State state = rules_.Begin(start);
  Cell stray = kNoCell;
  size_t legal = 0;
  for (; legal < moves.size(); ++legal) {
    if (stops_at_goal_ && IsComplete(record, state)) {
      moves = moves.first(legal);
      break;
    }
    const Step step = moves[legal];
    const Cell from = ToUser(grid, state.cell);
    const bool is_allowed = !IsDiagonal(step) || rules_.moves() != Moves::kFour;
    State next = state;
    Obstacle obstacle =
        ContainsUserCell(grid, After(from, step)) ? Obstacle::kNone : Obstacle::kEdge;
    for (int part = 0; is_allowed && part < grid.scale && obstacle == Obstacle::kNone; ++part) {
      obstacle = rules_.Move(next, step);
    }
    if (is_allowed && obstacle == Obstacle::kNone) {
      state = next;
      continue;
    }
    stray = After(from, step);
    grade = {Verdict::kIllegal, Cat("move ", legal + 1, " ",
                                    is_allowed ? WhyStopped(record, obstacle, from, step)
                                               : Cat("is a diagonal from ", CellText(from)))};
    grade.fault = !is_allowed                   ? AnswerFault::kJump
                  : obstacle == Obstacle::kEdge ? AnswerFault::kOutside
                                                : AnswerFault::kWall;
    break;
  }
  Cost cost = {.straight = std::ssize(moves) * grid.scale};
  if (IsOctile(record)) {
    cost.diagonal = std::ranges::count_if(moves, IsDiagonal);
    cost.straight -= cost.diagonal;
  }
  if (grade.fault == AnswerFault::kNone) {
    grade = IsComplete(record, state)
                ? Compare(record, truth, cost)
                : Grade{Verdict::kIncomplete, WhyUnfinished(state), {}, AnswerFault::kUnfinished};
  }
  grade.cost = cost;
  grade.trail = {start, moves.first(legal), state, stray};
  return grade;
}

std::optional<Record> Grader::RestOf(const Record& record, const Trail& trail, Arena& arena) const {
  const State& state = trail.end;
  if (IsComplete(record, state)) return std::nullopt;
  const auto without = [&]<class Item>(std::span<const Item> items, const auto& is_done) {
    const std::span<Item> copy = arena.Copy(items);
    return std::span<const Item>(copy.begin(), std::remove_if(copy.begin(), copy.end(), is_done));
  };
  const auto is_visited = [&](Cell cell) {
    const int mark = rules_.FindMark(cell);
    return mark >= 0 && (rules_.marks()[mark].bits & ~state.held) == 0;
  };
  const auto is_held = [&](const Lettered& key) { return (state.held >> key.letter & 1) != 0; };
  Record rest = record;
  Query& query = rest.query;
  query.starts = {arena.New(state.cell), 1};
  query.levers = without(query.levers, is_visited);
  query.keys = without(query.keys, is_held);
  query.doors = without(query.doors, is_held);
  query.rules.breaks = static_cast<int32_t>(state.spare);
  if (query.rules.all_goals) {
    const std::span<const Cell> unvisited = without(query.goals, is_visited);
    query.rules.all_goals = !unvisited.empty();
    if (!unvisited.empty()) query.goals = unvisited;
  }
  if (!record.grid.IsOpen(state.cell)) {  // It has been broken.
    uint64_t* const words =
        arena.Copy(std::span(record.grid.words, record.grid.word_count())).data();
    SetBit(words + state.cell.row * record.grid.stride(), state.cell.col);
    rest.grid.words = words;
    rest.shared = nullptr;
  }
  return rest;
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
