// Dijkstra's algorithm over the junctions, which jumps along the straight runs between them.
//
// A run ends where it meets a wall or has an opening at its side. Along a row, a bit scan finds
// that place 64 cells at a time. Along a column, a summary of where rows differ from the row above
// skips whole bands. Long corridors cost a few steps for each bend; open ground is all junctions.

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "engine/query.h"
#include "engine/search/kernel.h"
#include "engine/search/padded_bits.h"
#include "engine/search/scratch.h"

namespace bitmaze {
namespace {

class RunSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    grid_ = grid;
    goal_ = to;
    best_ = kFar;
    has_bands_ = false;
    uint64_t* const left = left_.Reserve(WordsPerRow(grid.cells()));
    std::fill_n(left, WordsPerRow(grid.cells()), 0);
    heap_.assign(1, {0, from});
    while (!heap_.empty() && heap_.front().distance < best_) {
      std::pop_heap(heap_.begin(), heap_.end());
      const Junction here = heap_.back();
      heap_.pop_back();
      const int64_t place = here.cell.row * grid.cols + here.cell.col;
      if (TestBit(left, place)) continue;
      SetBit(left, place);
      for (unsigned exits = Exits(here.cell); exits != 0; exits &= exits - 1) {
        if (!Follow(here, static_cast<Step>(std::countr_zero(exits)), meter)) return kGaveUp;
      }
    }
    return best_ == kFar ? kNoRoute : best_;
  }

 private:
  static constexpr int64_t kFar = Meter::kUnlimited;
  static constexpr int64_t kBand = 16;  // Rows.

  struct Junction {
    int64_t distance;
    Cell cell;
    bool operator<(const Junction& other) const { return distance > other.distance; }
  };

  static constexpr unsigned Bit(Step step) { return 1U << static_cast<int>(step); }
  static constexpr Step Opposite(Step step) {
    return static_cast<Step>(3 - static_cast<int>(step));
  }

  unsigned Exits(Cell cell) const {
    const auto exit = [&](bool inside, Step step) {
      return inside && grid_.IsOpen(After(cell, step)) ? Bit(step) : 0;
    };
    return exit(cell.row + 1 < grid_.rows, Step::kDown) | exit(cell.col > 0, Step::kLeft) |
           exit(cell.col + 1 < grid_.cols, Step::kRight) | exit(cell.row > 0, Step::kUp);
  }

  // Walks a corridor, round its bends, to the goal, a junction or a dead end.
  bool Follow(Junction at, Step step, Meter& meter) {
    Cell first_bend = kNoCell;
    while (at.distance < best_) {
      if (!meter.Spend({.rounds = 1, .cells = 1})) return false;
      const Cell end = Jump(at.cell, step);
      const int64_t length = Manhattan(at.cell, end);
      if (Manhattan(at.cell, goal_) + Manhattan(goal_, end) == length) {
        best_ = std::min(best_, at.distance + Manhattan(at.cell, goal_));
        break;
      }
      at = {at.distance + length, end};
      const unsigned exits = Exits(end) & ~Bit(Opposite(step));
      if (exits == 0 || end == first_bend) break;  // The latter is a ring with no junction.
      if ((exits & (exits - 1)) != 0) {
        heap_.push_back(at);
        std::push_heap(heap_.begin(), heap_.end());
        break;
      }
      if (first_bend == kNoCell) first_bend = end;
      step = static_cast<Step>(std::countr_zero(exits));
    }
    return true;
  }

  // The end of the run that starts with this step, which is open.
  Cell Jump(Cell from, Step step) {
    switch (step) {
      case Step::kDown:
        return {EndInColumn<1>(from), from.col};
      case Step::kUp:
        return {EndInColumn<-1>(from), from.col};
      case Step::kRight:
        return {from.row, EndInRow<1>(from)};
      default:
        return {from.row, EndInRow<-1>(from)};
    }
  }

  template <int kStep>
  int64_t EndInRow(Cell from) const {
    const int64_t stride = grid_.stride();
    const uint64_t* const row = grid_.Row(from.row);
    const auto stops_in = [&](int64_t word) {
      return ~row[word] | (from.row > 0 ? row[word - stride] : 0) |
             (from.row + 1 < grid_.rows ? row[word + stride] : 0);
    };
    const int64_t first = from.col + kStep;
    const uint64_t ahead =
        kStep > 0 ? ~uint64_t{0} << (first & 63) : ~uint64_t{0} >> (63 - (first & 63));
    int64_t word = first >> 6;
    uint64_t stops = stops_in(word) & ahead;
    while (stops == 0) {
      word += kStep;
      if (word < 0 || word == stride) return kStep > 0 ? grid_.cols - 1 : 0;
      stops = stops_in(word);
    }
    const int bit = kStep > 0 ? std::countr_zero(stops) : 63 - std::countl_zero(stops);
    return 64 * word + bit - ((row[word] >> bit & 1) != 0 ? 0 : kStep);
  }

  template <int kStep>
  int64_t EndInColumn(Cell from) {
    // The column and those beside it lie within two bytes.
    const int64_t byte = std::max<int64_t>(from.col - 1, 0) >> 3;
    const unsigned middle = 1U << (from.col - 8 * byte);
    const unsigned mask = middle >> 1 | middle | (from.col + 1 < grid_.cols ? middle << 1 : 0);
    const int64_t stride = grid_.stride();
    const auto window = [&](const uint64_t* rows, int64_t row) {
      uint16_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const char*>(rows + row * stride) + byte, sizeof bits);
      return bits & mask;
    };

    const int64_t outside = kStep > 0 ? grid_.rows : -1;
    const int64_t band_edge = kStep > 0 ? 0 : kBand - 1;
    int64_t row = from.row + kStep;
    for (; row != outside; row += kStep) {
      if (const unsigned bits = window(grid_.words, row); bits != middle) {
        return (bits & middle) != 0 ? row : row - kStep;
      }
      if ((row & (kBand - 1)) != band_edge || grid_.rows < 3 * kBand) continue;
      if (!has_bands_) SummariseBands();
      // A band includes the first row of the next one.
      const int64_t bands = (grid_.rows - 1) / kBand;
      int64_t band = row / kBand;
      const int64_t first_band = band;
      while (band >= 0 && band < bands && window(bands_.data(), band) == 0) band += kStep;
      if (band != first_band) row = kBand * (kStep > 0 ? band : band + 1);
    }
    return row - kStep;
  }

  void SummariseBands() {
    const int64_t stride = grid_.stride();
    const int64_t bands = (grid_.rows - 1) / kBand;
    uint64_t* const summary = bands_.Reserve(bands * stride + 1);
    for (int64_t band = 0; band < bands; ++band) {
      const uint64_t* const rows = grid_.Row(band * kBand);
      for (int64_t i = 0; i < stride; ++i) {
        uint64_t differing = 0;
        for (int64_t row = 1; row <= kBand; ++row) differing |= rows[i] ^ rows[row * stride + i];
        summary[band * stride + i] = differing;
      }
    }
    summary[bands * stride] = 0;
    has_bands_ = true;
  }

  Grid grid_;
  Cell goal_;
  int64_t best_ = kFar;
  std::vector<Junction> heap_;  // The nearest first.
  Scratch<uint64_t> left_;      // The junctions whose corridors have been followed.
  Scratch<uint64_t> bands_;     // For each band, the columns in which its rows differ.
  bool has_bands_ = false;
};

}  // namespace

Kernel RunsKernel() {
  return {.name = "runs",
          .summary = "jumps along straight corridors, in rows and in columns",
          .scratch_bytes = [](const Task& task) { return 9 * task.grid.word_count(); },
          .make = MakeSearch<RunSearch>};
}

}  // namespace bitmaze
