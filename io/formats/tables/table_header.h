#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/formats/json/window.h"
#include "io/formats/tables/csv_row.h"
#include "io/read/settings.h"

namespace bitmaze {

// Which column of a table holds what.
struct TableHeader {
  static constexpr size_t kAbsent = SIZE_MAX;

  // A start or a goal: "(2, 0)" in one column, or a number in each of two.
  struct End {
    size_t pair = kAbsent;
    size_t row = kAbsent;
    size_t col = kAbsent;
    std::vector<size_t> maybe_pairs;  // Their headings, such as `source`, have other uses.
  };

  bool Fits(const CsvRow& row) const {
    return row.size() >= columns && row.filled() <= dialect.width;
  }

  CsvDialect dialect;
  size_t end = 0;      // Of the header's line, in the document.
  size_t columns = 0;  // Up to the last that has a heading.
  size_t maze = kAbsent;
  bool is_gym = false;  // The maze's column is reasoning-gym's `metadata`.
  size_t id = kAbsent;
  size_t answer = kAbsent;
  size_t rows = kAbsent;  // Of a flattened grid.
  size_t cols = kAbsent;
  End start;
  End goal;
  std::string maze_heading;
  std::string doubt;  // Why the table cannot be read as it is.
};

// Looks among the first lines for headings above rows that hold a grid in one cell. Unless the text
// is `known` to be a table, a lone heading may be the title of a text maze, and is passed over.
std::optional<TableHeader> FindTableHeader(Window& text, const Settings& settings, bool known);

}  // namespace bitmaze
