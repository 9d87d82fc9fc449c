#include "engine/rules/flood.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/rules/state_limit.h"

namespace bitmaze {
namespace {

constexpr uint64_t kTopBit = uint64_t{1} << 63;
constexpr uint64_t kOddColumns = 0xAAAAAAAAAAAAAAAA;
constexpr size_t kWordsAround = 9;

constexpr uint64_t Sideways(uint64_t bits) { return (bits << 1) | (bits >> 1); }

// The bits of a row's word that stand for columns below `end`.
constexpr uint64_t ColumnsBelow(int64_t end, int64_t word) {
  const int64_t count = std::clamp<int64_t>(end - 64 * word, 0, 64);
  return count == 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// Grows a list that is written through a size of its own.
template <class T>
void MakeRoom(std::vector<T>& list, size_t size) {
  if (list.size() < size) list.resize(2 * size);
}

// Takes the patches of one plane from the head of a front.
std::span<const Flood::Patch> TakePlane(std::span<const Flood::Patch>& rest, int64_t plane) {
  size_t count = 0;
  while (count < rest.size() && rest[count].broken == plane) ++count;
  const auto taken = rest.first(count);
  rest = rest.subspan(count);
  return taken;
}

}  // namespace

void Flood::Prepare(const Rulebook& rules, const Limits& limits) {
  const Grid& grid = rules.grid();
  rules_ = &rules;
  stride_ = grid.cols / 64 + 1;
  words_ = (grid.rows + 2) * stride_ + 2;
  planes_ = rules.breaks() + 1;
  int64_t extra_words = 0;
  if (__builtin_mul_overflow(rules.breaks(), words_, &extra_words)) extra_words = INT64_MAX;
  CheckStates(extra_words, limits, "breaking walls");

  sides_.assign(words_, 0);
  for (int64_t row = 0; row < grid.rows; ++row) {
    uint64_t* const to = &sides_[WordOf({row, 0})];
    for (int64_t word = 0; word < grid.stride(); ++word) to[word] = grid.Row(row)[word];
  }
  free_ = sides_;
  targets_.assign(words_, 0);
  gathered_.assign(words_, 0);
  touched_size_ = 0;
  if (planes_ > 1 || rules.walls_are_free() || rules.within() != nullptr) PrepareWalls();
}

void Flood::PrepareWalls() {
  const Grid& grid = rules_->grid();
  const int64_t frame = grid.scale - 1;
  walls_.assign(words_, 0);
  for (int64_t row = 0; row < grid.rows; ++row) {
    for (int64_t word = 0; word < grid.stride(); ++word) {
      const int64_t at = WordOf({row, 0}) + word;
      uint64_t walls = ~sides_[at] & ColumnsBelow(grid.cols - frame, word);
      walls &= ~ColumnsBelow(frame, word);
      if (row < frame || row >= grid.rows - frame) walls = 0;
      if (frame > 0 && row % 2 == 0) walls &= kOddColumns;
      const uint64_t within =
          rules_->within() == nullptr ? ~uint64_t{0} : rules_->within()[row * grid.stride() + word];
      walls_[at] = walls & within;
      free_[at] = (rules_->walls_are_free() ? sides_[at] | walls : sides_[at]) & within;
    }
  }
}

void Flood::Restart(uint64_t held) {
  const Grid within = {rules_->within(), rules_->grid().rows, rules_->grid().cols};
  for (const Spot& door : rules_->doors()) {
    const int64_t word = WordOf(door.cell);
    sides_[word] &= ~BitOf(door.cell);
    free_[word] &= ~BitOf(door.cell);
    if ((door.bits & ~held) != 0) continue;
    sides_[word] |= BitOf(door.cell);
    if (within.words == nullptr || within.IsOpen(door.cell)) free_[word] |= BitOf(door.cell);
  }
  unseen_.assign(planes_ * words_, ~uint64_t{0});
  seeds_.clear();
  next_seed_ = 0;
  front_size_ = 0;
  depth_ = -1;
}

void Flood::AddSeed(const Seed& seed) { seeds_.push_back(seed); }

template <Moves kMoves>
void Flood::SpreadBy(std::span<const Patch> patches, const uint64_t* allowed,
                     const uint64_t* unseen) {
  uint64_t* const gathered = gathered_.data();
  int64_t* touched = touched_.data() + touched_size_;
  const uint64_t* const sides = sides_.data();
  const int64_t stride = stride_;
  const auto offer = [&](int64_t word, uint64_t bits) {
    const uint64_t before = gathered[word];
    const uint64_t fresh = bits & allowed[word] & unseen[word];
    gathered[word] = before | fresh;
    *touched = word;
    touched += static_cast<int>(before == 0) & static_cast<int>(fresh != 0);
  };
  // The cell at bit `from` of a word steps to bit `to` of the word `across` beside it.
  const auto carry = [&](int64_t word, int64_t across, uint64_t from, uint64_t to) {
    offer(word + across, to);
    if constexpr (kMoves != Moves::kFour) {
      for (const int64_t other : {word - stride, word + stride}) {
        const bool clear = (sides[other] & from) != 0 && (sides[word + across] & to) != 0;
        if (kMoves == Moves::kEight || clear) offer(other + across, to);
      }
    }
  };
  for (const Patch& patch : patches) {
    const int64_t word = patch.word;
    const uint64_t bits = patch.bits;
    const auto toward = [&](int64_t other) {
      if constexpr (kMoves == Moves::kEight) {
        offer(other, bits | Sideways(bits));
      } else if constexpr (kMoves == Moves::kEightStrict) {
        offer(other, bits | (Sideways(bits & sides[other]) & sides[word]));
      } else {
        offer(other, bits);
      }
    };
    toward(word - stride);
    offer(word, Sideways(bits));
    toward(word + stride);
    if ((bits & 1) != 0) carry(word, -1, 1, kTopBit);
    if ((bits & kTopBit) != 0) carry(word, 1, kTopBit, 1);
  }
  touched_size_ = static_cast<size_t>(touched - touched_.data());
}

void Flood::Spread(std::span<const Patch> patches, const uint64_t* allowed, int64_t plane) {
  MakeRoom(touched_, touched_size_ + kWordsAround * patches.size() + 1);
  const uint64_t* const unseen = &unseen_[plane * words_];
  if (rules_->moves() == Moves::kFour) {
    SpreadBy<Moves::kFour>(patches, allowed, unseen);
  } else if (rules_->moves() == Moves::kEight) {
    SpreadBy<Moves::kEight>(patches, allowed, unseen);
  } else {
    SpreadBy<Moves::kEightStrict>(patches, allowed, unseen);
  }
}

void Flood::AddDueSeeds(int64_t plane) {
  for (; SeedIsDue() && seeds_[next_seed_].broken == plane; ++next_seed_) {
    const Cell cell = seeds_[next_seed_].cell;
    const int64_t word = WordOf(cell);
    const uint64_t fresh = BitOf(cell) & free_[word] & unseen_[plane * words_ + word];
    MakeRoom(touched_, touched_size_ + 1);
    if (fresh != 0 && gathered_[word] == 0) touched_[touched_size_++] = word;
    gathered_[word] |= fresh;
  }
}

void Flood::TakeGathered(int64_t plane) {
  const std::span<const int64_t> touched(touched_.data(), std::exchange(touched_size_, 0));
  MakeRoom(next_, next_size_ + touched.size());
  Patch* next = next_.data() + next_size_;
  next_size_ += touched.size();
  const int64_t words = words_;
  const int64_t end = planes_ * words;
  for (const int64_t word : touched) {
    const uint64_t bits = std::exchange(gathered_[word], 0);
    *next++ = {word, bits, plane};
    int64_t at = plane * words + word;
    do {
      unseen_[at] &= ~bits;
      at += words;
    } while (at < end && (unseen_[at] & bits) != 0);
  }
}

void Flood::AdvancePlanes() {
  std::span<const Patch> walkers = front();
  std::span<const Patch> breakers = front();
  while (true) {
    int64_t plane = planes_;
    if (!walkers.empty()) plane = walkers[0].broken;
    if (!breakers.empty()) plane = std::min(plane, breakers[0].broken + 1);
    if (SeedIsDue()) plane = std::min(plane, seeds_[next_seed_].broken);
    if (plane == planes_) return;
    Spread(TakePlane(walkers, plane), free_.data(), plane);
    Spread(TakePlane(breakers, plane - 1), walls_.data(), plane);
    AddDueSeeds(plane);
    TakeGathered(plane);
  }
}

bool Flood::Advance() {
  if (depth_ < 0) {
    std::sort(seeds_.begin(), seeds_.end(), [](const Seed& a, const Seed& b) {
      return std::tie(a.depth, a.broken) < std::tie(b.depth, b.broken);
    });
  }
  if (front_size_ > 0) {
    ++depth_;
  } else if (next_seed_ < seeds_.size()) {
    depth_ = seeds_[next_seed_].depth;
  } else {
    return false;
  }
  next_size_ = 0;
  if (planes_ > 1) {
    AdvancePlanes();
  } else {
    Spread(front(), free_.data(), 0);
    if (SeedIsDue()) AddDueSeeds(0);
    TakeGathered(0);
  }
  front_.swap(next_);
  front_size_ = next_size_;
  ++work_.rounds;
  work_.words += static_cast<int64_t>(next_size_);
  return true;
}

}  // namespace bitmaze
