#include "io/formats/images/pixels.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr int kMidGrey = 128;
constexpr int kGreyTint = 64;  // The channels of a grey differ by less than this.
constexpr int64_t kBytesPerMark = 2 * sizeof(Cell);

bool Dominates(int channel, int second, int third) {
  return channel >= kMidGrey && 2 * std::max(second, third) <= channel;
}

// Adds the open cells of a row, from `first` in steps of `step`, until there are three in all.
void AddGaps(const Grid& grid, int64_t row, int64_t step, std::vector<Cell>& gaps) {
  for (int64_t col = 0; col < grid.cols && gaps.size() < 3; col += step) {
    if (grid.IsOpen({row, col})) gaps.push_back({row, col});
  }
}

// Two cells, in reading order, or any other number if the border does not settle the ends.
std::vector<Cell> FindGaps(const Grid& grid) {
  const int64_t last = grid.rows - 1;
  std::vector<Cell> gaps;
  AddGaps(grid, 0, 1, gaps);
  if (gaps.size() == 1 && last > 0) {
    AddGaps(grid, last, 1, gaps);
    if (gaps.size() == 2) return gaps;
    gaps.resize(1);
  }
  for (int64_t row = 1; row <= last; ++row) {
    AddGaps(grid, row, row == last ? 1 : std::max<int64_t>(grid.cols - 1, 1), gaps);
  }
  // Two cells side by side are one wide gap.
  if (gaps.size() == 2 && gaps[1].row - gaps[0].row + std::abs(gaps[1].col - gaps[0].col) == 1) {
    gaps.pop_back();
  }
  return gaps;
}

}  // namespace

std::optional<Symbol::Role> RoleOfColour(Colour colour, bool red_starts) {
  using Role = Symbol::Role;
  const auto [red, green, blue] = colour;
  if (std::max({red, green, blue}) - std::min({red, green, blue}) < kGreyTint) {
    return red + green + blue < 3 * kMidGrey ? Role::kWall : Role::kOpen;
  }
  if (Dominates(red, green, blue)) return red_starts ? Role::kStart : Role::kGoal;
  if (Dominates(green, red, blue)) return red_starts ? Role::kGoal : Role::kStart;
  if (Dominates(blue, red, green)) return Role::kPainted;
  return std::nullopt;
}

void RejectColour(Colour colour, Cell cell, RecordBuilder& builder) {
  builder.Fail(Cat("the colour (", colour.red, ", ", colour.green, ", ", colour.blue, ") at row ",
                   cell.row, ", column ", cell.col, " is not a grey, red, green or blue"));
}

const char* ColourConvention(bool red_starts) {
  return red_starts ? "dark wall, red start, green goal" : "dark wall, green start, red goal";
}

void Marks::Add(Symbol::Role role, Cell cell) {
  using Role = Symbol::Role;
  const Settings& settings = builder_.settings();
  if (role == Role::kOpen || role == Role::kWall || builder_.failed()) return;
  if (role == Role::kPainted && !settings.wants_answers) return;
  if (++count_ > settings.limits.record_bytes / kBytesPerMark) {
    builder_.Refuse(Refusal::kLimit, Cat("more than ", count_ - 1,
                                         " cells are marked; --max-record-bytes raises the limit"));
  } else if (role == Role::kStart) {
    ++starts_;
    builder_.AddStart(cell);
  } else if (role == Role::kGoal) {
    ++goals_;
    builder_.AddGoal(cell);
  } else if (role == Role::kLever) {
    builder_.AddLever(cell);
  } else {
    builder_.Paint(cell);
  }
}

void Marks::UseGapsIfUnmarked() {
  builder_.ForbidCorners();
  const Settings& settings = builder_.settings();
  if (starts_ + goals_ > 0 || builder_.failed()) return;
  const std::vector<Cell> gaps = FindGaps(builder_.grid());
  if (gaps.size() == 2) {
    builder_.SetStart(gaps[0]);
    builder_.SetGoal(gaps[1]);
  } else if (settings.queries.empty() &&
             (!settings.to || (!settings.from && settings.needs_start))) {
    builder_.Fail(
        "the image has no green or red pixel, and its border does not have just two gaps of one "
        "pixel; give --from and --to");
  }
}

}  // namespace bitmaze
