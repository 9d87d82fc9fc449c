#include "engine/sweep/skewed_grid.h"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include "engine/sweep/sweeps.h"

namespace bitmaze {
namespace {

struct SkewedLayout {
  int64_t strips, blocks_in_strip, pitch, margin, plane;

  // Words of one step lie side by side. In a grid that is wider than tall, a strip's steps are over
  // long before the last strip's begin, so a shorter pitch serves and the strips share it. A flood
  // through walls needs a spare word after each row.
  SkewedLayout(int64_t rows, int64_t words, int64_t lanes, bool has_breaks)
      : strips((words + lanes - 1) / lanes),
        blocks_in_strip((rows + kBlockSteps - 1) / kBlockSteps + std::min(lanes, words) - 1) {
    const int64_t needed =
        std::min(strips * lanes + (has_breaks ? 1 : 0), blocks_in_strip + lanes + 2);
    pitch = (needed + lanes - 1) / lanes * lanes;
    margin = (kBlockSteps + 1) * pitch + lanes;
    const int64_t steps = kBlockSteps * (blocks_in_strip + lanes * (strips - 1));
    plane = steps * pitch + strips * lanes + 2 * margin;
  }
};

}  // namespace

bool SkewedGrid::Fits(int64_t rows, int64_t cols, int64_t breaks, int64_t bytes) {
  const SkewedLayout layout(rows, WordsPerRow(cols), SweepLanes(), breaks > 0);
  return layout.plane <= bytes / 8 / (4 + breaks);
}

void SkewedGrid::Take(const Grid& grid, const Rooms& rooms, int64_t breaks) {
  grid_ = grid;
  rooms_ = rooms;
  breaks_ = breaks;
  if (rooms.shift == 1) doors_.Read(grid, rooms.lattice);
  planes_.flipped = rooms.from[0].row > rooms.to[0].row;
  planes_.mirrored = rooms.from[0].col > rooms.to[0].col;
}

Cell SkewedGrid::Turned(Cell node) const {
  const Cell inside = {node.row - first_row_, node.col - 64 * first_word_};
  return {planes_.flipped ? planes_.rows - 1 - inside.row : inside.row,
          planes_.mirrored ? 64 * planes_.words - 1 - inside.col : inside.col};
}

void SkewedGrid::Load(int64_t margin) {
  const int64_t rows = rooms_.lattice.Rows(grid_), cols = rooms_.lattice.Cols(grid_);
  const int64_t extra = std::min(margin, rows + cols) + 4;  // An end's two rooms are a move apart.
  const auto [top, bottom] = std::minmax(rooms_.from[0].row, rooms_.to[0].row);
  const auto [left, right] = std::minmax(rooms_.from[0].col, rooms_.to[0].col);
  first_row_ = std::max<int64_t>(0, top - extra);
  first_word_ = std::max<int64_t>(0, left - extra) >> 6;
  planes_.rows = std::min(rows, bottom + extra + 1) - first_row_;
  planes_.words = WordsPerRow(std::min(cols, right + extra + 1)) - first_word_;
  is_whole_ = planes_.rows == rows && planes_.words == WordsPerRow(cols);
  Arrange();
  Copy();
  is_used_ = false;
}

void SkewedGrid::Arrange() {
  const int64_t lanes = SweepLanes();
  const SkewedLayout layout(planes_.rows, planes_.words, lanes, breaks_ > 0);
  const int64_t size = (4 + breaks_) * layout.plane;
  uint64_t* const words = words_.Reserve(size);
  std::fill_n(words, size, 0);
  margin_words_ = layout.margin;
  planes_.across = words + layout.margin;
  planes_.up = planes_.across + layout.plane;
  planes_.odd = planes_.up + layout.plane;
  planes_.reached = planes_.odd + layout.plane;
  planes_.pitch = layout.pitch;
  planes_.next_word = kBlockSteps * layout.pitch + 1;
  planes_.next_plane = layout.plane;

  blocks_ = {lanes, layout.blocks_in_strip, layout.strips * layout.blocks_in_strip};
  int64_t* index = first_indices_.Reserve(blocks_.count);
  blocks_.first_index = index;
  for (int64_t strip = 0; strip < layout.strips; ++strip) {
    for (int64_t block = 0; block < blocks_.in_strip; ++block) {
      *index++ = planes_.Index(kBlockSteps * block, lanes * strip);
    }
  }
  blocks_.spare = blocks_.in_strip + lanes;
  blocks_.due_words = WordsPerRow(blocks_.count + 2 * blocks_.spare + 1);
  blocks_.due = due_.Reserve(2 * blocks_.due_words);
  blocks_.due_next = blocks_.due + blocks_.due_words;
}

// Each word of `across` first gets the doors that lead right once it is mirrored.
void SkewedGrid::Copy() {
  constexpr int64_t kBand = 128;  // Rows that stay in the cache from one word to the next.
  const SkewedPlanes planes = planes_;
  const bool has_doors = rooms_.shift == 1;
  const DoorBits& doors = doors_.bits();
  const int64_t stride = has_doors ? doors.stride : 2 * grid_.stride();  // In units of 32 bits.
  const int64_t step = planes.flipped ? -stride : stride;
  const auto* const nodes =
      has_doors ? doors.right : reinterpret_cast<const uint32_t*>(grid_.words);
  const auto load = [](const uint32_t* units) {
    uint64_t bits = 0;
    std::memcpy(&bits, units, sizeof bits);
    return bits;
  };
  for (int64_t top = 0; top < planes.rows; top += kBand) {
    const int64_t count = std::min(kBand, planes.rows - top);
    const int64_t row = first_row_ + (planes.flipped ? planes.rows - 1 - top : top);
    for (int64_t word = 0; word < planes.words; ++word) {
      const int64_t unit = 2 * (first_word_ + (planes.mirrored ? planes.words - 1 - word : word));
      const uint64_t inside = unit + 1 == stride ? UINT32_MAX : UINT64_MAX;
      const uint64_t has_next = word + 1 < planes.words ? 1 : 0;
      const auto copy = [&](auto doors_at) {
        int64_t from = row * stride + unit, to = planes.Index(top, word);
        for (int64_t left = count; left > 0; --left, from += step, to += planes.pitch) {
          std::tie(planes.across[to], planes.up[to]) = doors_at(from);
        }
      };
      const auto from_left = [&](int64_t i) {
        return load(nodes + i) << 1 | (nodes[i - 1] >> 31 & has_next);
      };
      if (has_doors) {
        const uint32_t* const ups = doors.down - (planes.flipped ? 0 : stride);
        const uint64_t kept = inside & (has_next != 0 ? UINT64_MAX : UINT64_MAX >> 1);
        if (planes.mirrored) {
          copy([&](int64_t i) { return std::pair(from_left(i) & inside, load(ups + i) & inside); });
        } else {
          copy(
              [&](int64_t i) { return std::pair(load(nodes + i) & kept, load(ups + i) & inside); });
        }
        continue;
      }
      uint64_t above = top > 0 ? load(nodes + row * stride + unit - step) : 0;
      const auto copy_cells = [&](auto beside) {
        copy([&](int64_t i) {
          const uint64_t open = load(nodes + i);
          return std::pair(open & beside(i), open & std::exchange(above, open));
        });
      };
      if (breaks_ > 0) {
        copy_cells([](int64_t) { return UINT64_MAX; });
      } else if (planes.mirrored) {
        copy_cells(from_left);
      } else {
        copy_cells(
            [&](int64_t i) { return load(nodes + i) >> 1 | (nodes[i + 2] & has_next) << 63; });
      }
    }
  }
  for (int64_t word = 0; word < planes.words; ++word) planes.up[planes.Index(0, word)] = 0;
  if (planes.mirrored) MirrorWords(planes.across - margin_words_, 2 * planes.next_plane);
}

void SkewedGrid::ClearDue() { std::fill_n(due_.data(), 2 * blocks_.due_words, 0); }

int64_t SkewedGrid::CountReached() const {
  return CountBits(planes_.reached + breaks_ * planes_.next_plane - margin_words_,
                   planes_.next_plane);
}

int64_t SkewedGrid::Sweep(Cell source, int64_t most_moves, int64_t most_detours, int& way,
                          Meter& meter) {
  if (std::exchange(is_used_, true)) {
    std::fill_n(planes_.odd - margin_words_, (2 + breaks_) * planes_.next_plane, 0);
  }
  const Cell from = Turned(source);
  const std::array<Cell, 2> to = {Turned(rooms_.to[0]), Turned(rooms_.to[1])};
  const auto straight = [&](int i) { return to[i].row - from.row + to[i].col - from.col; };
  const int nearer = straight(1) < straight(0) ? 1 : 0;
  const int64_t word = from.col >> 6;
  for (int64_t j = 0; j <= breaks_; ++j) {
    planes_.reached[j * planes_.next_plane + planes_.Index(from.row, word)] = uint64_t{1}
                                                                              << (from.col & 63);
  }
  ClearDue();
  SetBit(blocks_.due, blocks_.spare + word / blocks_.lanes * blocks_.in_strip +
                          from.row / kBlockSteps + word % blocks_.lanes);

  const uint64_t* const reached = planes_.reached + breaks_ * planes_.next_plane;
  for (int64_t sweep = 0; straight(nearer) + 2 * sweep <= most_moves && sweep <= most_detours;
       ++sweep) {
    const int64_t visited =
        breaks_ == 0 ? SweepOnce(planes_, blocks_, sweep)
                     : SweepWithBreaks(planes_, blocks_, sweep, breaks_, rooms_.shift == 1);
    std::swap(blocks_.due, blocks_.due_next);
    // A sweep costs about a block more than those that it visits.
    const int64_t words = (visited * (breaks_ + 1) + 1) * kBlockSteps * blocks_.lanes;
    const bool may_go_on = meter.Spend({.rounds = 1, .words = words + blocks_.due_words});
    for (const int i : {nearer, 1 - nearer}) {
      way = i;
      if (!planes_.Has(reached, to[i])) continue;
      return straight(i) + 2 * sweep <= most_moves ? straight(i) + 2 * sweep : kNoRoute;
    }
    if (visited == 0) break;
    if (!may_go_on && !meter.Earn(CountReached())) return kGaveUp;
  }
  return kNoRoute;
}

bool SkewedGrid::Flood(Meter& meter) {
  if (rooms_.shift == 1 && CountReached() == planes_.rows * rooms_.lattice.Cols(grid_)) return true;
  std::fill_n(blocks_.due, blocks_.due_words, UINT64_MAX);
  while (const int64_t visited = FloodOnce(planes_, blocks_)) {
    const int64_t words = (visited + 1) * kBlockSteps * blocks_.lanes + blocks_.due_words;
    if (!meter.Spend({.rounds = 1, .words = words}) && !meter.Earn(CountReached())) return false;
  }
  return true;
}

// The rows go where the doors were.
Grid SkewedGrid::Reached() {
  const SkewedPlanes planes = planes_;
  if (planes.mirrored) MirrorWords(planes.reached - margin_words_, planes.next_plane);
  uint64_t* const words = words_.data();
  const int64_t step = planes.mirrored ? -planes.next_word : planes.next_word;
  for (int64_t row = 0; row < planes.rows; ++row) {
    const uint64_t* const first =
        planes.reached + planes.Index(planes.flipped ? planes.rows - 1 - row : row,
                                      planes.mirrored ? planes.words - 1 : 0);
    for (int64_t word = 0; word < planes.words; ++word) {
      words[row * planes.words + word] = first[word * step];
    }
  }
  return {words, planes.rows, rooms_.lattice.Cols(grid_)};
}

}  // namespace bitmaze
