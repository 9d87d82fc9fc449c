#include "io/write/routes.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace bitmaze {
namespace {

// With no table, the compiler takes a vector of steps at a time.
constexpr char LetterOf(Step step) {
  const auto rank = static_cast<int8_t>(step);
  return static_cast<char>('D' + (rank > 0 ? 'L' - 'D' : 0) + (rank > 1 ? 'R' - 'L' : 0) +
                           (rank > 2 ? 'U' - 'R' : 0));
}

}  // namespace

// One explicit rounding: a compiler may fuse a product and a sum on some CPUs and not on others.
double OctileLength(Cost cost, Unit unit) {
  const int64_t whole = cost.straight + (unit == Unit::kCells ? 1 : 0);
  return std::fma(static_cast<double>(cost.diagonal), std::numbers::sqrt2,
                  static_cast<double>(whole));
}

void AppendCost(double cost, TextBuffer& out) {
  if (cost < 0) return out.Append("-1");
  constexpr size_t kLongest = 32;
  char* const first = out.Reserve(kLongest);
  out.Advance(std::to_chars(first, first + kLongest, cost, std::chars_format::fixed, 8).ptr);
}

void AppendLength(const Record& record, Cost cost, Unit unit, TextBuffer& out) {
  if (record.query.rules.moves == Moves::kOctile) return AppendCost(OctileLength(cost, unit), out);
  out.AppendNumber(WholeLength(record, cost, unit));
}

void AppendPath(const TracedPath& path, TextBuffer& out) {
  const Record& record = *path.record;
  const std::span<const Step> steps = path.steps;
  // Where walls lie between cells, each move is two equal steps.
  const auto stride = static_cast<size_t>(record.grid.scale);
  if (!WritesCells(path)) {
    // With room for the rest of the row, so that a long path is not copied to make some.
    char* next = out.Reserve(steps.size() + (16 << 10));
    if (stride == 1) {
      next = std::ranges::transform(steps, next, [](Step step) { return LetterOf(step); }).out;
    } else {
      for (size_t i = 0; i < steps.size(); i += stride) *next++ = LetterOf(steps[i]);
    }
    out.Advance(next);
    return;
  }
  Cell cell = ToUser(record.grid, path.start);
  const auto append_cell = [&](std::string_view opening) {
    out.Append(opening);
    out.AppendNumber(cell.row);
    out.Append(',');
    out.AppendNumber(cell.col);
  };
  append_cell("[[");
  for (size_t i = 0; i < steps.size(); i += stride) {
    cell = After(cell, steps[i]);
    append_cell("],[");
  }
  out.Append("]]");
}

}  // namespace bitmaze
