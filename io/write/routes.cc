#include "io/write/routes.h"

#include <cmath>
#include <numbers>

namespace bitmaze {

// One explicit rounding: a compiler may fuse a product and a sum on some CPUs and not on others.
double OctileLength(Cost cost, Unit unit) {
  const int64_t whole = cost.straight + (unit == Unit::kCells ? 1 : 0);
  return std::fma(static_cast<double>(cost.diagonal), std::numbers::sqrt2,
                  static_cast<double>(whole));
}

void AppendBarePath(const Record& record, Cell start, std::span<const Step> path, bool as_cells,
                    TextBuffer& out) {
  // Where walls lie between cells, each move is two equal steps.
  const auto stride = static_cast<size_t>(record.grid.scale);
  if (!WritesCells(record, as_cells)) {
    char* next = out.Reserve(path.size());
    for (size_t i = 0; i < path.size(); i += stride) *next++ = "DLRU"[static_cast<int>(path[i])];
    out.Advance(next);
    return;
  }
  Cell cell = ToUser(record.grid, start);
  const auto append_cell = [&](std::string_view opening) {
    out.Append(opening);
    out.AppendNumber(cell.row);
    out.Append(',');
    out.AppendNumber(cell.col);
  };
  append_cell("[[");
  for (size_t i = 0; i < path.size(); i += stride) {
    cell = After(cell, path[i]);
    append_cell("],[");
  }
  out.Append("]]");
}

}  // namespace bitmaze
