#include "engine/answers/level_sweep.h"

#include <algorithm>

#include "engine/rules/state_limit.h"

namespace bitmaze {

void LevelSweep::Begin(Guide& guide) {
  guide_ = &guide;
  left_ = guide.length();
  level_.clear();
  links_.clear();
  for (const Cell start : guide.rules().starts()) {
    const State state = guide.rules().Begin(start);
    if (guide.Leads(state, left_)) level_.push_back(state);
  }
}

uint32_t LevelSweep::PlaceOf(const State& state) {
  // Most levels are so narrow that looking through them beats hashing.
  constexpr size_t kScanned = 8;
  const auto size = static_cast<uint32_t>(level_.size());
  for (uint32_t i = 0; i < std::min<size_t>(size, kScanned); ++i) {
    if (level_[i] == state) return i;
  }
  if (size >= kScanned) {
    const auto [entry, is_new] = places_.try_emplace(state, size);
    if (!is_new) return entry->second;
    CheckStates(size - guide_->rules().grid().cells(), guide_->limits(),
                "following every shortest route");
  }
  level_.push_back(state);
  return size;
}

bool LevelSweep::Advance() {
  if (left_ == 0) return false;
  --left_;
  const Rulebook& rules = guide_->rules();
  before_.swap(level_);
  level_.clear();
  links_.clear();
  if (!places_.empty()) {
    places_.clear();
    places_.reserve(before_.size());
  }
  for (uint32_t from = 0; from < before_.size(); ++from) {
    for (const Step step : rules.steps()) {
      State next = before_[from];
      if (rules.Move(next, step) == Obstacle::kNone && guide_->Leads(next, left_)) {
        links_.push_back({from, PlaceOf(next), step});
      }
    }
  }
  return true;
}

std::span<const mp_limb_t> ShortestPathCounter::Count(Guide& guide) {
  sweep_.Begin(guide);
  ways_.Reset(sweep_.level().size());
  for (size_t i = 0; i < sweep_.level().size(); ++i) ways_.SetOne(i);
  while (sweep_.Advance()) {
    next_ways_.Reset(sweep_.level().size(), ways_.width());
    for (const LevelSweep::Link& link : sweep_.links()) next_ways_.Add(link.to, ways_, link.from);
    std::swap(ways_, next_ways_);
  }
  for (size_t i = 1; i < sweep_.level().size(); ++i) ways_.Add(0, ways_, i);
  return ways_[0];
}

}  // namespace bitmaze
