#include "engine/grading/painting_grader.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/container/flat_hash_map.h"
#include "engine/cat.h"
#include "engine/rules/state_limit.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

// Calls `visit` for each set bit of the words that `word_at` gives for the grid's layout.
template <class WordAt, class Visit>
void ForEachCell(const Grid& grid, const WordAt& word_at, const Visit& visit) {
  for (int64_t word = 0; word < grid.word_count(); ++word) {
    for (uint64_t bits = word_at(word); bits != 0; bits &= bits - 1) {
      visit(Cell{word / grid.stride(), word % grid.stride() * 64 + std::countr_zero(bits)});
    }
  }
}

// Clears the cell's bit, and says whether it was set.
bool TakeCell(std::vector<uint64_t>& words, const Grid& grid, Cell cell) {
  if (!Grid{words.data(), grid.rows, grid.cols}.IsOpen(cell)) return false;
  ClearBit(&words[cell.row * grid.stride()], cell.col);
  return true;
}

// The cells after `from` on the guide's routes, from which `left` steps remain. A leg that has
// ended stays where it is.
void FindOnward(Guide& guide, Cell from, int64_t left, std::vector<Cell>& onward) {
  onward.clear();
  if (left < 0) return onward.push_back(from);
  for (const Step step : guide.rules().steps()) {
    State state = {from};
    if (guide.rules().Move(state, step) == Obstacle::kNone && guide.Leads(state, left)) {
      onward.push_back(state.cell);
    }
  }
}

}  // namespace

void PaintingGrader::SetUpMasks(const Record& record, const uint64_t* painted) {
  grid_ = record.grid;
  const int64_t stride = grid_.stride();
  owed_.assign(painted, painted + grid_.word_count());
  within_ = owed_;
  // Where walls lie between cells, only the cells are read.
  for (int64_t word = 0; grid_.scale == 2 && word < grid_.word_count(); ++word) {
    const uint64_t cells = word / stride % 2 == 0 ? 0 : 0xAAAAAAAAAAAAAAAA;
    owed_[word] &= cells;
    within_[word] |= ~cells;
  }
  const auto excuse = [&](Cell cell) {
    SetBit(&within_[cell.row * stride], cell.col);
    ClearBit(&owed_[cell.row * stride], cell.col);
  };
  const Query& query = record.query;
  for (const auto cells : {query.starts, query.goals, query.levers}) {
    for (const Cell cell : cells) excuse(cell);
  }
  for (const auto marks : {query.keys, query.doors}) {
    for (const Lettered& mark : marks) excuse(mark.cell);
  }
  owed_count_ = 0;
  for (const uint64_t word : owed_) owed_count_ += std::popcount(word);
}

Grade PaintingGrader::Judge(const Record& record, const Result& truth, const uint64_t* painted) {
  const Query& query = record.query;
  if (query.rules.moves == Moves::kOctile) {
    return {Verdict::kInvalid, "a painted grid cannot be graded with octile moves"};
  }
  SetUpMasks(record, painted);
  const bool has_route = HasRoute(truth);
  if (owed_count_ == 0 && !has_route) return {};

  int64_t walls = 0;
  Cell wall;
  ForEachCell(
      grid_, [&](int64_t word) { return painted[word] & ~grid_.words[word]; },
      [&](Cell cell) {
        if (walls++ <= query.rules.breaks) wall = cell;
      });
  if (walls > query.rules.breaks) {
    return {Verdict::kIllegal,
            Cat("paints the wall ", grid_.scale == 1 ? "at " : "by ", CellText(ToUser(grid_, wall)),
                query.rules.breaks > 0 ? Cat("; only ", query.rules.breaks, " may be broken") : ""),
            {},
            AnswerFault::kWall};
  }
  const int64_t length = has_route ? guide_.Solve(grid_, query, false, within_.data()) : kNoRoute;
  if (length == kNoRoute) {
    return {Verdict::kIncomplete,
            owed_count_ == 0 ? "no cell is painted" : "the painted cells hold no whole route",
            {},
            AnswerFault::kUnfinished};
  }
  const Cost cost = {.straight = length};
  const bool is_shortest = cost == truth.cost;
  const bool one_leg = guide_.rules().marks().empty();
  // One leg of a shortest route enters no cell twice, and meets no end on its way.
  const int64_t room = std::max<int64_t>(UserMoves(grid_, length) - 1, 0);
  if (is_shortest && owed_count_ <= room && (one_leg || SomeRouteCovers(query))) {
    return {.cost = cost};
  }
  if (const std::optional<Cell> stray = FindStray(query)) {
    return {Verdict::kIllegal,
            Cat("jumps to ", CellText(ToUser(grid_, *stray)), ", which no painted path reaches"),
            {},
            AnswerFault::kJump};
  }
  if (!is_shortest && (!one_leg || owed_count_ == room)) {
    const int64_t excess = UserMoves(grid_, length - truth.cost.straight);
    return {Verdict::kSuboptimal, Cat(CountOf(excess, "move"), " longer than the shortest"), cost};
  }
  if (!one_leg) return {Verdict::kSuboptimal, "no shortest route enters every painted cell"};
  const int64_t needed = std::max<int64_t>(UserMoves(grid_, truth.cost.straight) - 1, 0);
  return {Verdict::kSuboptimal,
          Cat("paints ", CountOf(owed_count_ - needed, "cell"), " more than a shortest path"),
          Cost{.straight = (owed_count_ + 1) * grid_.scale}};
}

// A painted cell that no walk from a start reaches, even with every key.
std::optional<Cell> PaintingGrader::FindStray(const Query& query) {
  Rulebook rules;
  rules.Reset(grid_, query, kDefaultOrder, within_.data());
  scratch_ = within_;
  std::vector<Cell> stack(rules.starts().begin(), rules.starts().end());
  while (!stack.empty()) {
    const Cell from = stack.back();
    stack.pop_back();
    for (const Step step : rules.steps()) {
      State state = {from, ~uint64_t{0}, rules.breaks()};
      if (rules.Move(state, step) == Obstacle::kNone && TakeCell(scratch_, grid_, state.cell)) {
        stack.push_back(state.cell);
      }
    }
  }
  std::optional<Cell> stray;
  ForEachCell(
      grid_, [&](int64_t word) { return scratch_[word] & owed_[word]; },
      [&](Cell cell) { stray = stray.value_or(cell); });
  return stray;
}

bool PaintingGrader::SomeRouteCovers(const Query& query) {
  const bool two_legs = query.levers.size() == 1 && query.rules.breaks == 0 && !query.rules.keys &&
                        (!query.rules.all_goals || query.goals.size() == 1);
  return two_legs ? TwoLegsCover(query) : ListedRouteCovers();
}

// Both legs are followed outwards from the lever, in step. After d steps each is at distance d from
// it, so they can share a cell only at the same step, and the most that they can have covered
// depends only on the pair of cells that they are at.
bool PaintingGrader::TwoLegsCover(const Query& query) {
  const auto solve = [&](Guide& leg, std::span<const Cell> ends) {
    const Query outwards = {.starts = query.levers, .goals = ends, .rules = {query.rules.moves}};
    return leg.Solve(grid_, outwards, true, within_.data());
  };
  const int64_t first = solve(guide_, query.starts);
  const int64_t second = solve(second_leg_, query.goals);
  const Cell lever = query.levers[0];
  absl::flat_hash_map<std::array<int64_t, 4>, int64_t> covered, next;
  covered[{lever.row, lever.col, lever.row, lever.col}] = 0;
  std::vector<Cell> ones, others;
  for (int64_t depth = 1; depth <= std::max(first, second); ++depth) {
    for (const auto& [at, count] : covered) {
      FindOnward(guide_, {at[0], at[1]}, first - depth, ones);
      FindOnward(second_leg_, {at[2], at[3]}, second - depth, others);
      for (const Cell one : ones) {
        for (const Cell other : others) {
          int64_t& most = next[{one.row, one.col, other.row, other.col}];
          most = std::max(most, count + IsOwed(one) + (other != one && IsOwed(other)));
        }
      }
    }
    CheckStates(std::ssize(next), guide_.limits(), "grading a painted grid");
    covered.swap(next);
    next.clear();
  }
  return std::ranges::any_of(covered, [&](const auto& end) { return end.second == owed_count_; });
}

bool PaintingGrader::ListedRouteCovers() {
  routes_.Build(guide_);
  for (int64_t work = 0; routes_.Next(); work += guide_.length() + grid_.word_count()) {
    CheckStates(work, guide_.limits(), "finding the order of the painted cells");
    scratch_ = owed_;
    int64_t count = 0;
    Cell cell = routes_.start();
    for (const Step step : routes_.path()) {
      cell = After(cell, step);
      count += TakeCell(scratch_, grid_, cell);
    }
    if (count == owed_count_) return true;
  }
  return false;
}

}  // namespace bitmaze
