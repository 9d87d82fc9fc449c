#include "engine/rules/queue_search.h"

#include <algorithm>

#include "engine/rules/state_limit.h"

namespace bitmaze {

size_t QueueSearch::LayerOf(const State& state) {
  const auto [entry, is_new] = layers_.try_emplace({state.held, state.spare}, seen_.size());
  if (is_new) {
    if (layers_.size() > 2) CheckStates(std::ssize(seen_), limits_, "the queue");
    seen_.resize(seen_.size() + rules_.grid().word_count());
  }
  return entry->second;
}

bool QueueSearch::SeeFirst(const Entry& entry) {
  const Cell cell = entry.state.cell;
  uint64_t& word = seen_[entry.layer + cell.row * rules_.grid().stride() + (cell.col >> 6)];
  const uint64_t before = word;
  word |= uint64_t{1} << (cell.col & 63);
  return word != before;
}

void QueueSearch::Expand(const Entry& entry, uint64_t number, bool linked) {
  for (const Step step : rules_.steps()) {
    Entry next = entry;
    if (rules_.Move(next.state, step) != Obstacle::kNone) continue;
    if (next.state.held != entry.state.held || next.state.spare != entry.state.spare) {
      next.layer = LayerOf(next.state);
    }
    if (!SeeFirst(next)) continue;
    next_.push_back(next);
    if (linked) links_.push_back({number, static_cast<uint64_t>(step)});
  }
}

void QueueSearch::Trace(uint64_t number, int64_t length, Route& route) const {
  route.steps.resize(length);
  for (int64_t i = length - 1; i >= 0; --i) {
    route.steps[i] = static_cast<Step>(links_[number].step);
    number = links_[number].parent;
  }
  route.start = rules_.starts()[number];
}

void QueueSearch::Begin(const Grid& grid, const Query& query) {
  rules_.Reset(grid, query, order_);
  rules_.WaiveAmpleBreaks();
  layers_.clear();
  seen_.clear();
  level_.clear();
  for (const Cell start : rules_.starts()) {
    const State state = rules_.Begin(start);
    level_.push_back({state, LayerOf(state)});
    SeeFirst(level_.back());
  }
}

int64_t QueueSearch::Solve(const Grid& grid, const Query& query, Route* route) {
  Begin(grid, query);
  links_.assign(level_.size(), {});
  uint64_t number = 0;
  for (int64_t length = 0; !level_.empty(); ++length) {
    ++work_.rounds;
    work_.cells += std::ssize(level_);
    next_.clear();
    for (const Entry& entry : level_) {
      if (rules_.Finished(entry.state)) {
        if (route != nullptr) {
          Trace(number, length, *route);
          route->goal = entry.state.cell;
        }
        return length;
      }
      Expand(entry, number++, route != nullptr);
      // What one lever needs grows only with the maze, and is not counted.
      CheckStates(static_cast<int64_t>(number + next_.size()) - 3 * grid.cells(), limits_,
                  "the queue");
    }
    level_.swap(next_);
  }
  return kNoRoute;
}

// Each level passes its numbers on to the states that the next one sees first.
std::span<const mp_limb_t> QueueSearch::Count(const Grid& grid, const Query& query) {
  Begin(grid, query);
  ways_.Reset(level_.size());
  for (size_t i = 0; i < level_.size(); ++i) ways_.SetOne(i);
  const auto is_finished = [&](const Entry& entry) { return rules_.Finished(entry.state); };
  while (std::ranges::none_of(level_, is_finished)) {
    ++work_.rounds;
    work_.cells += std::ssize(level_);
    next_.clear();
    for (const Entry& entry : level_) Expand(entry, 0, false);
    absl::flat_hash_map<State, size_t> places;
    for (const Entry& entry : next_) places.emplace(entry.state, places.size());
    next_ways_.Reset(next_.size(), ways_.width());
    for (size_t i = 0; i < level_.size(); ++i) {
      for (const Step step : rules_.steps()) {
        State state = level_[i].state;
        if (rules_.Move(state, step) != Obstacle::kNone) continue;
        const auto place = places.find(state);
        if (place != places.end()) next_ways_.Add(place->second, ways_, i);
      }
    }
    level_.swap(next_);
    std::swap(ways_, next_ways_);
  }
  next_ways_.Reset(1);
  for (size_t i = 0; i < level_.size(); ++i) {
    if (is_finished(level_[i])) next_ways_.Add(0, ways_, i);
  }
  return next_ways_[0];
}

}  // namespace bitmaze
