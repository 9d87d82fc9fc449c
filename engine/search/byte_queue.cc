#include "engine/search/byte_queue.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "engine/routes/descent.h"
#include "engine/routes/shape.h"
#include "engine/search/features.h"
#include "engine/search/scratch.h"

namespace bitmaze {
namespace {

constexpr auto kBytesOfBits = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (int bits = 0; bits < 256; ++bits) {
    for (int i = 0; i < 8; ++i) table[bits][i] = (bits >> i) & 1;
  }
  return table;
}();

template <Moves kMoves>
constexpr int kSteps = StepCount(kMoves);

// One wall ends a row and begins the next, and a row of walls lies above and below.
class ByteGrid {
 public:
  explicit ByteGrid(const Grid& grid) : pitch_(grid.cols + 1), inverse_(UINT64_MAX / pitch_ + 1) {}

  int64_t Place(Cell cell) const { return (cell.row + 1) * pitch_ + cell.col + 1; }
  // The cell's number, row by row. The product is an exact quotient for places of 32 bits.
  int64_t Index(int64_t place) const {
    return place - pitch_ - static_cast<int64_t>(__uint128_t{inverse_} * place >> 64);
  }
  int64_t Offset(int step) const {
    const Cell offset = After({}, static_cast<Step>(step));
    return offset.row * pitch_ + offset.col;
  }
  int64_t pitch() const { return pitch_; }

  uint8_t* Unpack(const Grid grid, Scratch<uint8_t>& scratch) const {
    uint8_t* const bytes = scratch.Reserve(PaddedCells(grid) + 8);
    std::memset(bytes, 0, pitch_ + 1);
    uint8_t* out = bytes + pitch_ + 1;
    for (int64_t row = 0; row < grid.rows; ++row, out += pitch_) {
      const auto* const bits = reinterpret_cast<const uint8_t*>(grid.Row(row));
      for (int64_t i = 0; 8 * i < grid.cols; ++i) {
        std::memcpy(out + 8 * i, kBytesOfBits[bits[i]].data(), 8);
      }
      out[grid.cols] = 0;
    }
    std::memset(out, 0, pitch_ + 1);
    return bytes;
  }

  // 1 unless a strict diagonal would pass a wall.
  template <Moves kMoves>
  int IsClear(const uint8_t* open, int64_t place, int step) const {
    if (kMoves != Moves::kEightStrict || step < 4) return 1;
    const Cell offset = After({}, static_cast<Step>(step));
    return open[place + offset.row * pitch_] & open[place + offset.col];
  }

 private:
  int64_t pitch_;
  uint64_t inverse_;
};

class ByteQueue final : public Search {
 public:
  explicit ByteQueue(bool branches_in_corridors) : branches_in_corridors_(branches_in_corridors) {}

  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) override {
    for (size_t i = 0; i < tasks.size(); ++i) {
      outcomes[i].length = SumOfLegs(tasks[i], [&](Cell from, Cell to) {
        return Run<Moves::kFour, true>(
            {tasks[i].grid, from, to}, [](int64_t, int64_t) {}, meter);
      });
    }
  }

  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    for (Leg* leg : legs) {
      if (!FitsByteQueue({leg->grid})) continue;
      if (question.moves == Moves::kFour) {
        AnswerLeg<Moves::kFour>(question, *leg, arena, meter);
      } else if (question.moves == Moves::kEight) {
        AnswerLeg<Moves::kEight>(question, *leg, arena, meter);
      } else {
        AnswerLeg<Moves::kEightStrict>(question, *leg, arena, meter);
      }
    }
  }

 private:
  bool Branches(const Grid& grid) const {
    return branches_in_corridors_ && (grid.rows == 1 || LooksStraight(grid));
  }

  template <Moves kMoves>
  void AnswerLeg(const Question& question, Leg& leg, Arena& arena, Meter& meter) {
    const Grid& grid = leg.grid;
    const ByteGrid bytes(grid);
    if (kMoves == Moves::kEightStrict || question.breaks > 0) bytes.Unpack(grid, open_);
    if (question.breaks > 0) {
      if (grid.scale == 1) leg.length = BreakWalls<kMoves>(leg, question.breaks, meter);
      return;
    }
    if (question.Wants(kPathJob | kCountJob)) FindRoute<kMoves>(question, leg, arena, meter);
    if (question.Wants(kFieldJob)) {
      std::fill_n(leg.field, grid.cells(), kNoDistance);
      const auto write = [bytes, field = leg.field](int64_t place, int64_t depth) {
        field[bytes.Index(place)] = static_cast<int32_t>(depth);
      };
      leg.length = Run<kMoves, false>(leg, write, meter);
    }
    if (question.Wants(kShapeJob) || question.jobs == kLengthJob) {
      const auto ignore = [](int64_t, int64_t) {};
      leg.length = question.is_exhaustive() ? Run<kMoves, false>(leg, ignore, meter)
                                            : Run<kMoves, true>(leg, ignore, meter);
    }
    if (question.Wants(kShapeJob)) leg.shape = ShapeOfCells(grid, PackSeen(grid), kMoves);
  }

  // Calls `visit(place, depth)` in order of depth, and returns the target's depth.
  template <Moves kMoves, bool kStops, class Visit>
  int64_t Run(const Leg& leg, Visit visit, Meter& meter) {
    return Branches(leg.grid) ? Drain<kMoves, kStops, true>(leg, visit, meter)
                              : Drain<kMoves, kStops, false>(leg, visit, meter);
  }

  // Out of line, the loop has the registers to itself.
  template <Moves kMoves, bool kStops, bool kBranches, class Visit>
  [[gnu::noinline]] int64_t Drain(const Leg& leg, Visit visit, Meter& meter) {
    const ByteGrid bytes(leg.grid);
    const uint8_t* const open = open_.data();
    uint8_t* const unseen = bytes.Unpack(leg.grid, unseen_);
    uint32_t* const queue = queue_.Reserve(leg.grid.cells() + 1);
    const int64_t target = bytes.Place(leg.target);
    const uint32_t* head = queue;
    uint32_t* tail = queue + 1;
    unseen[*queue = static_cast<uint32_t>(bytes.Place(leg.source))] = 0;
    int64_t depth = 0, length = kNoRoute;
    for (const uint32_t* level_end = tail;;) {
      const int64_t place = *head++;
      visit(place, depth);
      if (place == target) [[unlikely]] {
        length = depth;
        if (kStops) break;
      }
#pragma GCC unroll 8
      for (int step = 0; step < kSteps<kMoves>; ++step) {
        const int64_t next = place + bytes.Offset(step);
        const int is_new = unseen[next] & bytes.IsClear<kMoves>(open, place, step);
        if (kBranches && is_new == 0) continue;
        *tail = static_cast<uint32_t>(next);
        tail += kBranches ? 1 : is_new;
        unseen[next] = kBranches || kMoves != Moves::kEightStrict ? 0 : unseen[next] ^ is_new;
      }
      if (head == tail) break;
      // Without a branch, since levels of a few cells end unpredictably.
      const bool ends_level = head == level_end;
      depth += ends_level ? 1 : 0;
      level_end = ends_level ? tail : level_end;
    }
    meter.Add({.rounds = depth, .cells = head - queue});
    return length;
  }

  // Neighbours differ by at most one move, so a depth modulo 4 tells the nearer from the others.
  template <Moves kMoves>
  void FindRoute(const Question& question, Leg& leg, Arena& arena, Meter& meter) {
    const ByteGrid bytes(leg.grid);
    const int64_t size = PaddedCells(leg.grid);
    uint8_t* const labels = labels_.Reserve(size);
    std::memset(labels, 0, size);
    const auto label = [](int64_t depth) { return static_cast<uint8_t>(4 | (depth & 3)); };
    leg.length = Run<kMoves, true>(
        leg, [=](int64_t place, int64_t depth) { labels[place] = label(depth); }, meter);
    if (leg.length < 0) return;
    const auto steps_at = [=, open = open_.data()](int64_t place) {
      const uint8_t nearer = label(labels[place] - 1);
      unsigned steps = 0;
#pragma GCC unroll 8
      for (int step = 0; step < kSteps<kMoves>; ++step) {
        const int is_nearer = labels[place + bytes.Offset(step)] == nearer ? 1 : 0;
        steps |= (is_nearer & bytes.IsClear<kMoves>(open, place, step)) << step;
      }
      return steps;
    };
    const int64_t first = bytes.Place(leg.target);
    descent_.Aim(question.order, bytes.pitch());
    if (question.Wants(kPathJob)) {
      Descent::Walk walk = {first, leg.length, arena.Allocate<Step>(leg.length)};
      descent_.Follow(walk, 0, steps_at);
      leg.path = {walk.out, static_cast<size_t>(leg.length)};
    }
    if (question.Wants(kCountJob)) leg.count = descent_.Count({&first, 1}, size, steps_at, arena);
  }

  // The open cells that the last search has seen.
  const uint64_t* PackSeen(const Grid grid) {
    const ByteGrid bytes(grid);
    uint64_t* const seen = seen_.Reserve(grid.word_count());
    std::copy_n(grid.words, grid.word_count(), seen);
    for (int64_t row = 0; row < grid.rows; ++row) {
      auto* const bits = reinterpret_cast<uint8_t*>(seen + row * grid.stride());
      const uint8_t* const unseen = unseen_.data() + bytes.Place({row, 0});
      for (int64_t i = 0; 8 * i < grid.cols; ++i) {
        uint64_t eight = 0;
        std::memcpy(&eight, unseen + 8 * i, sizeof eight);
        bits[i] &= ~((eight & 0x0101010101010101) * 0x0102040810204080 >> 56);
      }
    }
    return seen;
  }

  // A cell is entered again only with more breaks in hand. An entry has them above its place.
  template <Moves kMoves>
  int64_t BreakWalls(const Leg& leg, int32_t breaks, Meter& meter) {
    const Grid& grid = leg.grid;
    const ByteGrid bytes(grid);
    const uint8_t* const open = open_.data();
    int32_t* const best = best_.Reserve(PaddedCells(grid));
    std::fill_n(best, bytes.pitch() + 1, INT32_MAX);
    for (int64_t row = 0; row < grid.rows; ++row) {
      *std::fill_n(best + bytes.Place({row, 0}), grid.cols, -1) = INT32_MAX;
    }
    std::fill_n(best + bytes.Place({grid.rows, 0}), bytes.pitch() + 1, INT32_MAX);
    const int64_t target = bytes.Place(leg.target);
    best[bytes.Place(leg.source)] = breaks;
    uint64_t* level = levels_[0].Reserve(1);
    *level = bytes.Place(leg.source) | int64_t{breaks} << 32;
    int64_t size = 1, room = 0, taken = 0, depth = 0;
    uint64_t* next_level = nullptr;
    const auto take_level = [&](auto branches) {
      uint64_t* tail = next_level;
      for (const uint64_t entry : std::span(level, size)) {
        const int64_t place = static_cast<uint32_t>(entry);
        if (place == target) [[unlikely]]
          return false;
#pragma GCC unroll 8
        for (int step = 0; step < kSteps<kMoves>; ++step) {
          const int64_t next = place + bytes.Offset(step);
          const int32_t known = best[next];
          int32_t left = static_cast<int32_t>(entry >> 32) - 1 + open[next];
          left |= bytes.IsClear<kMoves>(open, place, step) - 1;
          if (branches && left <= known) continue;
          *tail = next | int64_t{left} << 32;
          tail += left > known ? 1 : 0;
          best[next] = std::max(left, known);
        }
      }
      taken += std::exchange(size, tail - next_level);
      return true;
    };
    // Corridors of several planes go side by side.
    const int64_t thin_level = Branches(grid) ? 64 : 0;
    for (; size > 0; ++depth, std::swap(level, next_level)) {
      if (size > room) [[unlikely]] {
        room = 2 * size;
        level = levels_[depth & 1].Reserve(8 * room + 1, size);
        next_level = levels_[~depth & 1].Reserve(8 * room + 1);
      }
      if (!(size <= thin_level ? take_level(std::true_type()) : take_level(std::false_type())))
        break;
    }
    meter.Add({.rounds = depth, .cells = taken});
    return size > 0 ? depth : kNoRoute;
  }

  const bool branches_in_corridors_;
  Scratch<uint8_t> open_, unseen_, labels_;
  Scratch<uint32_t> queue_;
  Scratch<int32_t> best_;
  Scratch<uint64_t> seen_;
  std::array<Scratch<uint64_t>, 2> levels_;
  Descent descent_;
};

}  // namespace

std::unique_ptr<Search> MakeByteQueue(bool branches_in_corridors) {
  return std::make_unique<ByteQueue>(branches_in_corridors);
}

}  // namespace bitmaze
