#include "io/formats/answers/painted_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

// One byte for each cell, row by row, without the spaces between them if there are any; empty if
// the text has another shape.
std::string CellsOfText(std::string_view text, const Grid& grid) {
  std::string cells;
  for (const absl::string_view line : absl::StrSplit(ToAbsl(text), absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
    const absl::string_view trimmed = absl::StripAsciiWhitespace(line);
    const bool is_spaced = grid.cols > 1 && std::ssize(trimmed) == 2 * grid.cols - 1 &&
                           std::ranges::count(trimmed, ' ') == grid.cols - 1;
    if (!is_spaced && line.size() % grid.cols != 0) return "";
    for (const char symbol : is_spaced ? trimmed : line) {
      if (!is_spaced || symbol != ' ') cells += symbol;
    }
  }
  return std::ssize(cells) == grid.cells() ? cells : "";
}

// In symbols other than the usual ones, the walls must be the maze's own: one symbol stands on
// every wall that is not painted, and on nothing else. Returns the symbols of the path.
std::optional<std::string> PathSymbolsOfCopy(const std::string& cells, const Grid& grid,
                                             const std::optional<std::string>& given) {
  const auto is_open = [&](int64_t place) { return grid.IsOpen({place / grid.cols, place % grid.cols}); };
  std::string path = given.value_or("");
  if (!given) {
    // X is a path among # walls, as in maze-dataset, and otherwise a wall.
    const size_t first = cells.find_first_of(cells.find('#') == cells.npos ? "*o+" : "*o+X");
    if (first == cells.npos) return std::nullopt;
    path = {cells[first]};
  }
  char wall = 0;
  for (int64_t place = 0; place < grid.cells(); ++place) {
    if (is_open(place) || path.find(cells[place]) != path.npos) continue;
    if (wall != 0 && wall != cells[place]) return std::nullopt;
    wall = cells[place];
  }
  for (int64_t place = 0; place < grid.cells(); ++place) {
    if (is_open(place) && cells[place] == wall) return std::nullopt;
  }
  return path;
}

}  // namespace

bool ReadPaintedText(std::string_view text, const Record& record,
                     const std::optional<std::string>& given, std::vector<uint64_t>& painted) {
  const Grid& grid = record.grid;
  // Each cell may have a space after it, and each row a line end.
  if (grid.cells() == 0 || std::ssize(text) < grid.cells() || std::ssize(text) > 4 * grid.cells() + 64) return false;
  const std::string cells = CellsOfText(text, grid);
  if (cells.empty()) return false;
  std::optional<std::string> path = given.value_or("oO");
  if (cells.find('S') == cells.npos || cells.find_first_not_of(" .#SEGL" + *path) != cells.npos) {
    path = PathSymbolsOfCopy(cells, grid, given);
  }
  if (!path) return false;
  painted.assign(grid.word_count(), 0);
  for (int64_t place = 0; place < grid.cells(); ++place) {
    if (path->find(cells[place]) != path->npos) SetBit(&painted[place / grid.cols * grid.stride()], place % grid.cols);
  }
  return true;
}

}  // namespace bitmaze
