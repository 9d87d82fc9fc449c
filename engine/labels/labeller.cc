#include "engine/labels/labeller.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/labels/cell_planes.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

SolveOptions ForFieldsToGoal(SolveOptions options) {
  options.wanted = {};
  options.fields_to_goal = true;
  return options;
}

// Before and after each field, these many cells have no distance.
int64_t GuardCells(const Grid& grid) { return grid.cols + 1; }

}  // namespace

std::string_view WhyNoLabel(const Record& record, Label label) {
  const Query& query = record.query;
  if (label == Label::kWalls) {
    return record.grid.scale == 1
               ? ""
               : "its walls lie between cells, which the label walls cannot show";
  }
  if (query.levers.size() > 1 || (query.rules.all_goals && query.goals.size() > 1)) {
    return "labels follow one lever at most, and not a tour of several levers or goals";
  }
  return WhyNoField(query, false);
}

Labeller::Labeller(std::span<const Label> labels, const SolveOptions& options)
    : solver_(ForFieldsToGoal(options)) {
  for (const Label label : labels) wanted_ |= 1U << static_cast<int>(label);
  for (unsigned moves = 1; moves < first_step_.size(); ++moves) {
    const auto is_among = [&](Step step) { return (moves >> static_cast<int>(step) & 1) != 0; };
    const auto* const straight = std::ranges::find_if(options.order, is_among);
    first_step_[moves] = static_cast<uint8_t>(
        straight != options.order.end() ? static_cast<int>(*straight) : std::countr_zero(moves));
  }
}

void Labeller::Search(std::span<const Record> records, Arena& arena) {
  if (wanted_ == 1U << static_cast<int>(Label::kWalls)) return;
  searches_.clear();
  first_search_.clear();
  size_t cells = kPlaneSlack;
  for (const Record& record : records) {
    first_search_.push_back(searches_.size());
    for (const std::span<const Cell> sources : {record.query.goals, record.query.levers}) {
      if (sources.empty()) continue;
      Record& search = searches_.emplace_back();
      search.grid = {record.grid.words, record.grid.rows, record.grid.cols};
      search.query.goals = sources;
      search.query.rules.moves = record.query.rules.moves;
      cells += record.grid.cells() + 2 * GuardCells(record.grid);
    }
  }
  if (distances_.size() < cells) distances_.resize(cells);
  fields_.clear();
  int32_t* next = distances_.data();
  for (const Record& search : searches_) {
    next = std::fill_n(next, GuardCells(search.grid), -1);
    fields_.push_back(next);
    next = std::fill_n(next + search.grid.cells(), GuardCells(search.grid), -1);
  }
  results_.resize(searches_.size());
  solver_.Solve(searches_, results_, arena, fields_);
}

Labeller::Planes Labeller::PlanesOf(size_t place, const Record& record, Cell start) {
  const Grid& grid = record.grid;
  const Query& query = record.query;
  const auto cells = static_cast<size_t>(grid.cells());
  const size_t pitch = cells + kPlaneSlack;
  if (bytes_.size() < 5 * pitch) bytes_.resize(5 * pitch);
  uint8_t* const walls = bytes_.data();
  uint8_t* const path = walls + pitch;
  uint8_t* const any_path = path + pitch;
  uint8_t* const moves_after = any_path + pitch;
  Planes planes = {.walls = walls, .path = path, .any_path = any_path};
  if (Wants(Label::kWalls)) UnpackWalls(grid, walls);
  if (wanted_ == 1U << static_cast<int>(Label::kWalls)) return planes;

  const bool has_lever = !query.levers.empty();
  const size_t first = first_search_[place];
  const size_t last = first + (has_lever ? 1 : 0);
  for (const size_t search : {first, last}) {
    if (!results_[search].error.empty()) return {.limit = results_[search].error};
  }
  const auto place_of = [&](Cell cell) { return cell.row * grid.cols + cell.col; };
  const int32_t* const after = fields_[first];
  int32_t* const before = fields_[last];
  uint8_t* const moves_before = has_lever ? moves_after + pitch : moves_after;
  planes.remaining = {before, after};
  planes.optimal_moves = {moves_before, moves_after};
  const int64_t lever = has_lever ? place_of(query.levers[0]) : 0;
  if (has_lever) {
    const int32_t last_leg = after[lever];
    for (size_t i = 0; i < cells; ++i)
      before[i] = (before[i] | last_leg) < 0 ? -1 : before[i] + last_leg;
  }
  if (wanted_ < 1U << static_cast<int>(Label::kOptimalMoves)) return planes;
  FindLoweringMoves(after, grid, query.rules.moves, moves_after);
  if (has_lever) FindLoweringMoves(before, grid, query.rules.moves, moves_before);

  std::fill_n(path, 2 * pitch, 0);
  if (std::exchange(cols_, grid.cols) != grid.cols) {
    for (size_t moves = 1; moves < first_offset_.size(); ++moves) {
      first_offset_[moves] = place_of(After({}, static_cast<Step>(first_step_[moves])));
    }
  }
  const bool has_route = start.row >= 0 && before[place_of(start)] >= 0;
  if (has_route && (Wants(Label::kPath) || Wants(Label::kAnyPath))) {
    stack_.clear();
    for (const Cell other : query.starts) {
      if (before[place_of(other)] == before[place_of(start)]) stack_.push_back(place_of(other));
    }
    MarkLeg(place_of(start), moves_before, 1, path, any_path);
    if (has_lever) {
      stack_.clear();
      MarkLeg(lever, moves_after, 2, path, any_path);
      std::transform(any_path, any_path + cells, any_path,
                     [](uint8_t legs) { return std::min<uint8_t>(legs, 1); });
    }
  }
  // The first leg has ended there, so only now may the lever lead on.
  if (has_lever) moves_before[lever] = moves_after[lever];
  return planes;
}

// Walks the first path from `from`, and then every other lowering move, also from the cells on the
// stack. Each leg has its own bit in `any_path`, since the second may cross the first.
void Labeller::MarkLeg(int64_t from, const uint8_t* moves, uint8_t bit, uint8_t* path,
                       uint8_t* any_path) {
  const int64_t* const offsets = first_offset_.data();
  const bool forks = Wants(Label::kAnyPath);
  const auto walk = [&](int64_t at, uint8_t* also) {
    for (; (any_path[at] & bit) == 0; at += offsets[moves[at]]) {
      any_path[at] |= bit;
      if (also != nullptr) also[at] = 1;
      const unsigned ways = moves[at];
      if ((ways & (ways - 1)) == 0 || !forks) continue;
      for (unsigned others = ways ^ 1U << first_step_[ways]; others != 0; others &= others - 1) {
        stack_.push_back(at + offsets[others & -others]);
      }
    }
  };
  walk(from, path);
  while (forks && !stack_.empty()) {
    const int64_t next = stack_.back();
    stack_.pop_back();
    walk(next, nullptr);
  }
}

}  // namespace bitmaze
