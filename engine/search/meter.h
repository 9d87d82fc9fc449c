#pragma once

#include <cstdint>
#include <limits>

#include "engine/clock.h"

namespace bitmaze {

// What a search did. It explains a time without depending on a clock.
struct Work {
  int64_t rounds = 0;  // Levels, sweeps or jumps.
  int64_t cells = 0;   // Entries taken from a queue.
  int64_t words = 0;   // 64-bit words of a bitset that were swept.
};

// Counts work, and tells a kernel when to give up. One cell or one word is one unit.
class Meter {
 public:
  static constexpr int64_t kUnlimited = std::numeric_limits<int64_t>::max();

  Meter() = default;
  // The deadline is a value of NowNs().
  explicit Meter(int64_t deadline_ns) : deadline_ns_(deadline_ns) {}

  // Sets the budget: this many units from now on, and more for each node that Earn is told of.
  void Allow(int64_t units, int64_t units_per_node = 0) {
    spent_before_ = spent();
    limit_ = first_limit_ = units > kUnlimited - spent() ? units : spent() + units;
    units_per_node_ = units_per_node;
  }

  void Add(const Work& more) {
    work_.rounds += more.rounds;
    work_.cells += more.cells;
    work_.words += more.words;
  }

  // False once the budget or the time is used up. A kernel that always takes linear time may
  // call Add instead.
  [[nodiscard]] bool Spend(const Work& more) {
    Add(more);
    if (spent() > limit_) return false;
    if (spent() < next_look_) return true;
    if (late()) return false;
    next_look_ = spent() + kUnitsBetweenLooks;
    return true;
  }

  // For a sweep that Spend has refused: true if the nodes that it has reached pay for a good deal
  // more work. A sweep that keeps gaining thus outlasts one that creeps along a corridor.
  [[nodiscard]] bool Earn(int64_t nodes) {
    if (late()) return false;
    limit_ = first_limit_ + units_per_node_ * nodes;
    return limit_ - spent() > (spent() - spent_before_) / 8;
  }

  bool late() const { return deadline_ns_ != kUnlimited && NowNs() > deadline_ns_; }
  const Work& work() const { return work_; }

 private:
  static constexpr int64_t kUnitsBetweenLooks = int64_t{1} << 18;  // At the clock.

  int64_t spent() const { return work_.cells + work_.words; }

  Work work_;
  int64_t limit_ = kUnlimited;
  int64_t first_limit_ = kUnlimited;
  int64_t spent_before_ = 0;  // The budget was set.
  int64_t units_per_node_ = 0;
  int64_t next_look_ = 0;
  int64_t deadline_ns_ = kUnlimited;
};

}  // namespace bitmaze
