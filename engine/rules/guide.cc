#include "engine/rules/guide.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "engine/rules/state_limit.h"

namespace bitmaze {

int64_t Guide::Solve(const Grid& grid, const Query& query, bool will_walk, const uint64_t* within) {
  rules_.Reset(grid, query, order_, within);
  rules_.WaiveAmpleBreaks();
  field_ = nullptr;
  field_of_.clear();
  field_states_ = 0;
  if (rules_.starts().empty()) return length_ = kNoRoute;
  if (rules_.marks().empty() && !rules_.ends_at_goal()) return length_ = 0;
  flood_.Prepare(rules_, limits_);
  if (rules_.marks().empty()) return length_ = FloodToStart(will_walk);
  const int64_t steps = tour_.Solve(rules_, flood_, limits_);
  return length_ = steps >= Tour::kNever ? kNoRoute : steps;
}

bool Guide::FindRouteIgnoringWalls(const Grid& grid, const Query& query, Route& route) {
  Query unhindered = query;
  unhindered.rules.breaks = INT32_MAX;
  if (query.rules.keys || Solve(grid, unhindered, /*will_walk=*/true) == kNoRoute) return false;
  FirstRoute(route);
  rules_.Reset(grid, query, order_);
  State state = rules_.Begin(route.start);
  return std::ranges::all_of(
      route.steps, [&](Step step) { return rules_.Move(state, step) == Obstacle::kNone; });
}

int64_t Guide::FloodToStart(bool keep) {
  for (const Cell start : rules_.starts()) flood_.AddTarget(start);
  SeedFrom(0);
  if (keep) {
    SelectField(0);
    BeginField();
  }
  while (flood_.Advance()) {
    uint64_t hits = 0;
    for (const Flood::Patch& patch : flood_.front()) hits |= flood_.TargetsIn(patch);
    if (keep) KeepFront();
    if (hits == 0) continue;
    if (keep) field_->reach = flood_.depth();
    return flood_.depth();
  }
  return kNoRoute;
}

void Guide::SeedFrom(uint64_t held) {
  flood_.Restart(held);
  if (held == rules_.everything()) {
    for (const Cell goal : rules_.goals()) flood_.AddSeed({goal});
    return;
  }
  for (size_t i = 0; i < rules_.marks().size(); ++i) {
    const Spot& mark = rules_.marks()[i];
    if ((mark.bits & ~held) == 0) continue;
    int64_t best = Tour::kNever;
    int64_t spare = 0;
    for (const int64_t left : tour_.StepsLeft(static_cast<int>(i), held | mark.bits)) {
      if (left < best) flood_.AddSeed({mark.cell, best = left, spare});
      ++spare;
    }
  }
}

void Guide::SelectField(uint64_t held) {
  const auto [entry, is_new] = field_of_.try_emplace(held, field_of_.size());
  if (entry->second == fields_.size()) fields_.emplace_back();
  field_ = &fields_[entry->second];
  if (!is_new) return;
  field_->held = held;
  field_->reach = -1;
  field_->residues.clear();
  field_->patches.clear();
}

void Guide::BeginField() {
  field_states_ -= field_->states();
  field_->patches.clear();
  field_->front_ends.clear();
  if (rules_.breaks() > 0) return;
  // A field for each leg of one route grows only with the maze, and is not counted.
  field_states_ += 2 * flood_.words();
  if (field_of_.size() > rules_.marks().size() + 1) {
    CheckStates(field_states_, limits_, "following every shortest route");
  }
  field_->residues.assign(2 * flood_.words(), 0);
}

void Guide::KeepFront() {
  const std::span<const Flood::Patch> front = flood_.front();
  if (rules_.breaks() == 0) {
    const int64_t stored = flood_.depth() % 3 + 1;
    const uint64_t low = (stored & 1) != 0 ? ~uint64_t{0} : 0;
    const uint64_t high = (stored & 2) != 0 ? ~uint64_t{0} : 0;
    for (const Flood::Patch& patch : front) {
      field_->residues[2 * patch.word] |= patch.bits & low;
      field_->residues[2 * patch.word + 1] |= patch.bits & high;
    }
    return;
  }
  field_states_ += static_cast<int64_t>(front.size());
  CheckStates(field_states_, limits_, "tracing a route through broken walls");
  std::vector<Flood::Patch>& patches = field_->patches;
  field_->front_ends.resize(flood_.depth(), patches.size());
  const auto first = patches.insert(patches.end(), front.begin(), front.end());
  std::sort(first, patches.end(), [](const auto& a, const auto& b) { return a.word < b.word; });
  field_->front_ends.push_back(patches.size());
}

bool Guide::InFront(const Field& field, const State& state, int64_t left) const {
  if (left >= std::ssize(field.front_ends)) return false;
  const Flood::Patch* const end = field.patches.data() + field.front_ends[left];
  const int64_t word = flood_.WordOf(state.cell);
  // The front counts this cell among the broken ones, and the state has already paid for it.
  const int64_t allowed = state.spare + (rules_.grid().IsOpen(state.cell) ? 0 : 1);
  const Flood::Patch* patch =
      std::partition_point(field.patches.data() + field.front_ends[left - 1], end,
                           [&](const Flood::Patch& other) { return other.word < word; });
  for (; patch != end && patch->word == word; ++patch) {
    if (patch->broken <= allowed && (patch->bits & Flood::BitOf(state.cell)) != 0) return true;
  }
  return false;
}

bool Guide::LeadsUnderRules(const State& state, int64_t left) {
  if (const int mark = rules_.FindMark(state.cell); mark >= 0) {
    const std::span<const int64_t> known = tour_.StepsLeft(mark, state.held);
    if (!known.empty()) return known[state.spare] == left;
  }
  if (field_ == nullptr || field_->held != state.held) SelectField(state.held);
  if (field_->reach < left) {
    BeginField();
    SeedFrom(state.held);
    while (flood_.Advance() && flood_.depth() <= left) KeepFront();
    field_->reach = left;
  }
  return rules_.breaks() > 0 ? InFront(*field_, state, left)
                             : HasResidue(*field_, state.cell, left);
}

void Guide::FirstRoute(Route& route) {
  route.steps.resize(length_);
  std::tie(route.start, route.goal) = FirstRoute(route.steps.data());
}

std::pair<Cell, Cell> Guide::FirstRoute(Step* steps) {
  const std::span<const Cell> starts = rules_.starts();
  const auto start = std::find_if(starts.begin(), starts.end(),
                                  [&](Cell cell) { return Leads(rules_.Begin(cell), length_); });
  if (start == starts.end()) throw std::logic_error("no start has the shortest route");
  State state = rules_.Begin(*start);
  const Step* const end = steps + length_;
  for (int64_t left = length_ - 1; left >= 0; --left) {
    for (const Step step : rules_.steps()) {
      State next = state;
      if (rules_.Move(next, step) != Obstacle::kNone || !Leads(next, left)) continue;
      state = next;
      *steps++ = step;
      break;
    }
  }
  if (steps != end) throw std::logic_error("the shortest route breaks off");
  return {*start, state.cell};
}

}  // namespace bitmaze
