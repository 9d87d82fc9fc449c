#include "engine/answers/simple_paths.h"

#include "engine/answers/simple_rules.h"
#include "engine/scale.h"

namespace bitmaze {

SimplePaths::Use& SimplePaths::UseOf(Cell pixel) {
  const Cell cell = ToUser(rules_.grid(), pixel);
  return uses_[cell.row * UserCols(rules_.grid()) + cell.col];
}

void SimplePaths::Begin(const Grid& grid, const Query& query, const Order& order) {
  rules_.Reset(grid, query, order);
  uses_.assign(UserRows(grid) * UserCols(grid), Use::kFree);
  for (const Cell goal : rules_.goals()) UseOf(goal) = Use::kGoal;
  frames_.clear();
  next_start_ = 0;
}

void SimplePaths::Free(Cell cell) {
  UseOf(cell) = Use::kFree;
  freed_.assign(1, cell);
  while (!freed_.empty()) {
    const Cell from = freed_.back();
    freed_.pop_back();
    for (const Step step : rules_.steps()) {
      const std::optional<Cell> next = WholeMove(rules_, from, step);
      if (!next || UseOf(*next) != Use::kBlocked) continue;
      UseOf(*next) = Use::kFree;
      freed_.push_back(*next);
    }
  }
}

void SimplePaths::Retreat() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  if (!frame.succeeded) {
    UseOf(frame.cell) = Use::kBlocked;
    return;
  }
  Free(frame.cell);
  if (!frames_.empty()) frames_.back().succeeded = true;
}

bool SimplePaths::Next() {
  const size_t scale = rules_.grid().scale;
  while (true) {
    if (frames_.empty()) {
      if (next_start_ == rules_.starts().size()) {
        next_start_ = 0;
        return false;
      }
      const Cell start = rules_.starts()[next_start_++];
      path_.clear();
      if (UseOf(start) == Use::kGoal) return true;
      UseOf(start) = Use::kOnPath;
      frames_.push_back({start});
    }
    Frame& frame = frames_.back();
    if (frame.tried == rules_.steps().size()) {
      Retreat();
      continue;
    }
    const Step step = rules_.steps()[frame.tried++];
    const std::optional<Cell> next = WholeMove(rules_, frame.cell, step);
    if (!next) continue;
    Use& use = UseOf(*next);
    if (use != Use::kFree && use != Use::kGoal) continue;
    path_.resize(scale * (frames_.size() - 1));
    for (size_t i = 0; i < scale; ++i) path_.push_back(step);
    if (use == Use::kGoal) {
      frame.succeeded = true;
      return true;
    }
    use = Use::kOnPath;
    frames_.push_back({*next});
  }
}

}  // namespace bitmaze
