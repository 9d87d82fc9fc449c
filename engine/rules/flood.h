// Bitset BFS under any moves, with one plane for each count of broken walls.
//
// The front is a list of the words that have a bit in it, so a level costs as much as its front and
// a long corridor stays linear. A cell that was reached with j broken walls leaves the planes from
// j up: it appears again only by a longer way that breaks fewer.
//
// A plane has a guard row above and below and a spare bit after each row, so that a step needs no
// bounds check.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/limits.h"
#include "engine/rules/rulebook.h"
#include "engine/search/meter.h"

namespace bitmaze {

class Flood {
 public:
  struct Patch {
    int64_t word = 0;
    uint64_t bits = 0;
    int64_t broken = 0;  // Wall cells on the way, these cells included.
  };

  // An open cell that joins the front at a given depth.
  struct Seed {
    Cell cell;
    int64_t depth = 0;
    int64_t broken = 0;
  };

  // Takes on a maze, with no targets. The rules must outlive the use. Throws LimitReached.
  void Prepare(const Rulebook& rules, const Limits& limits);
  void AddTarget(Cell cell) { targets_[WordOf(cell)] |= BitOf(cell); }

  // Begins a search in which the keys in `held` open their doors. Seeds come before any Advance.
  void Restart(uint64_t held);
  void AddSeed(const Seed& seed);
  // Goes to the next depth; false once nothing is left.
  bool Advance();

  // Frees the planes, until the next Prepare. Cells keep their words and bits.
  void Release() {
    for (auto* plane : {&sides_, &free_, &walls_, &unseen_, &targets_, &gathered_})
      *plane = std::vector<uint64_t>();
  }

  // Since this was last called.
  Work TakeWork() { return std::exchange(work_, {}); }

  int64_t depth() const { return depth_; }
  // In order of broken walls. Bits that the caller clears spread no further.
  std::span<Patch> front() { return {front_.data(), front_size_}; }
  uint64_t TargetsIn(const Patch& patch) const { return patch.bits & targets_[patch.word]; }
  // The cells of a word that have been reached without breaking a wall.
  uint64_t Reached(int64_t word) const { return free_[word] & ~unseen_[word]; }

  int64_t words() const { return words_; }
  int64_t WordOf(Cell cell) const { return (cell.row + 1) * stride_ + 1 + (cell.col >> 6); }
  static uint64_t BitOf(Cell cell) { return uint64_t{1} << (cell.col & 63); }
  Cell CellAt(int64_t word, int bit) const {
    return {(word - 1) / stride_ - 1, (word - 1) % stride_ * 64 + bit};
  }

 private:
  void PrepareWalls();
  template <Moves kMoves>
  void SpreadBy(std::span<const Patch> patches, const uint64_t* allowed, const uint64_t* unseen);
  void Spread(std::span<const Patch> patches, const uint64_t* allowed, int64_t plane);
  void AddDueSeeds(int64_t plane);
  void TakeGathered(int64_t plane);
  void AdvancePlanes();
  bool SeedIsDue() const {
    return next_seed_ < seeds_.size() && seeds_[next_seed_].depth == depth_;
  }

  const Rulebook* rules_ = nullptr;
  int64_t stride_ = 0;
  int64_t words_ = 0;
  int64_t planes_ = 1;
  std::vector<uint64_t> sides_;   // Open and not locked: what a strict diagonal may pass.
  std::vector<uint64_t> free_;    // Entered at no cost.
  std::vector<uint64_t> walls_;   // Entered by breaking them.
  std::vector<uint64_t> unseen_;  // All the planes.
  std::vector<uint64_t> targets_;
  std::vector<uint64_t> gathered_;  // The next front of one plane; clear between levels.
  std::vector<int64_t> touched_;    // Its words that are not zero.
  size_t touched_size_ = 0;
  std::vector<Patch> front_, next_;
  size_t front_size_ = 0;
  size_t next_size_ = 0;
  std::vector<Seed> seeds_;
  size_t next_seed_ = 0;
  int64_t depth_ = -1;
  Work work_;
};

}  // namespace bitmaze
