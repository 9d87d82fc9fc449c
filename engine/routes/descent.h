// Paths and counts from what a search leaves behind: for each node, the set of steps that lead
// nearer to the source. Bit s of such a set is Step s, and the source's set is empty.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "engine/arena.h"
#include "engine/query.h"
#include "engine/routes/counts.h"
#include "engine/search/leg.h"
#include "engine/search/scratch.h"

namespace bitmaze {

class Descent {
 public:
  static constexpr int64_t kSlack = 64;  // Steps that a walk may write past its end.

  struct Walk {
    int64_t place = 0;  // Where it begins, and afterwards where it has ended.
    int64_t moves = 0;
    Step* out = nullptr;
  };

  // A move down adds `pitch` to a node's place, and one to the right adds `across`.
  void Aim(const Order& order, int64_t pitch, int64_t across = 1);

  // Takes the most preferred step at each node. With `shift` 1 every step is written twice.
  template <class StepsAt>
  void Follow(Walk& walk, int shift, StepsAt steps_at) const {
    int64_t place = walk.place;
    Step* out = walk.out;
    for (int64_t left = walk.moves; left > 0; --left, out += 1 << shift) {
      const Step step = first_step_[steps_at(place)];
      out[0] = out[shift] = step;
      place += offsets_[static_cast<int>(step)];
    }
    walk.place = place;
  }

  // The same for many walks in one table. A step waits for two loads, so several take turns.
  void FollowAll(std::span<Walk> walks, int shift, const uint8_t* table);

  // The paths from the nodes `firsts`, which are equally far from the source. Places are below
  // `size`.
  template <class StepsAt>
  Natural Count(std::span<const int64_t> firsts, int64_t size, StepsAt steps_at, Arena& arena) {
    Prepare(size);
    mp_limb_t total = 0;
    const Natural count =
        CountInWords(firsts, steps_at, total) ? Natural(&total, 1) : CountInLimbs(firsts, steps_at);
    is_clean_ = true;
    return arena.Copy(count);
  }

 private:
  template <int kShift>
  void FollowInTurn(std::span<Walk> walks, const uint8_t* table) const;
  void Prepare(int64_t size);

  // A queue takes the nodes level by level, so each has all its paths when its turn comes. False if
  // a number nears overflow.
  template <class StepsAt>
  bool CountInWords(std::span<const int64_t> firsts, StepsAt steps_at, mp_limb_t& total) {
    uint64_t* const ways = ways_.get();
    uint32_t* head = queue_.data();
    uint32_t* tail = head;
    const auto pass = [&](int64_t place, uint64_t paths) {
      const uint64_t before = ways[place];
      ways[place] = before + paths;
      *tail = static_cast<uint32_t>(place);
      tail += before == 0 && paths != 0 ? 1 : 0;
    };
    for (const int64_t first : firsts) pass(first, 1);
    for (; head != tail; ++head) {
      const int64_t place = *head;
      const uint64_t paths = ways[place];
      if (paths >> 60 != 0) [[unlikely]] {
        for (; head != tail; ++head) ways[*head] = 0;
        return false;
      }
      ways[place] = 0;
      unsigned steps = steps_at(place);
      if (steps == 0) [[unlikely]] {
        total += paths;
        continue;
      }
      // Most nodes have one step or two; a missing second one passes nothing.
      pass(place + offsets_[std::countr_zero(steps)], paths);
      do {
        steps &= steps - 1;
        pass(place + offsets_[std::countr_zero(steps | kNoStep)], paths & -uint64_t{steps != 0});
      } while ((steps & (steps - 1)) != 0);
    }
    return true;
  }

  // The same with numbers of any size. `ways_` then holds a node's place in its level, plus one.
  template <class StepsAt>
  Natural CountInLimbs(std::span<const int64_t> firsts, StepsAt steps_at) {
    uint64_t* const slots = ways_.get();
    uint32_t* level = queue_.data();
    size_t size = firsts.size();
    numbers_.Reset(size);
    for (size_t i = 0; i < size; ++i) {
      level[i] = static_cast<uint32_t>(firsts[i]);
      numbers_.SetOne(i);
    }
    while (steps_at(level[0]) != 0) {
      uint32_t* const next = level + size;
      size_t next_size = 0;
      sums_.Reset(0, numbers_.width());
      for (size_t i = 0; i < size; ++i) {
        for (unsigned steps = steps_at(level[i]); steps != 0; steps &= steps - 1) {
          const int64_t place = level[i] + offsets_[std::countr_zero(steps)];
          if (slots[place] == 0) {
            next[next_size++] = static_cast<uint32_t>(place);
            slots[place] = next_size;
            sums_.AppendZero();
          }
          sums_.Add(slots[place] - 1, numbers_, i);
        }
      }
      for (size_t i = 0; i < next_size; ++i) slots[next[i]] = 0;
      std::swap(numbers_, sums_);
      level = next;
      size = next_size;
    }
    for (size_t i = 1; i < size; ++i) numbers_.Add(0, numbers_, i);
    return numbers_[0];
  }

  static constexpr unsigned kNoStep = 1 << 8;
  struct Free {
    void operator()(uint64_t* words) const { std::free(words); }
  };

  Order order_{};
  std::array<Step, 256> first_step_{};  // By set.
  std::array<int64_t, 9> offsets_{};    // By step, and 0 for none.
  std::array<int32_t, 256> first_offset_{};
  bool has_first_offsets_ = false;

  std::unique_ptr<uint64_t[], Free> ways_;  // By place; all zero between counts.
  int64_t capacity_ = 0;
  bool is_clean_ = true;  // No count was cut short by an exception.
  Scratch<uint32_t> queue_;
  Counts numbers_, sums_;
};

}  // namespace bitmaze
