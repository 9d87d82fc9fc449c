#include "io/formats/answers/painted_text.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

// One byte for each cell, row by row, without the spaces between them if there are any; empty if
// the text has another shape.
std::string CellsOfText(std::string_view text, const Grid& grid) {
  std::string cells;
  for (const absl::string_view line :
       absl::StrSplit(ToAbsl(text), absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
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

// In symbols other than the usual ones, the copy must be true: apart from the path and the marks,
// one symbol stands on every wall and another on every open cell. Returns the symbols of the path.
std::optional<std::string> PathSymbolsOfCopy(const std::string& cells, const Record& record,
                                             const std::optional<std::string>& given) {
  const Grid& grid = record.grid;
  const Query& query = record.query;
  std::string path = given.value_or("");
  if (path.empty()) {
    // X is a path among # walls, as in maze-dataset, and otherwise a wall.
    const size_t first = cells.find_first_of(cells.find('#') == cells.npos ? "*o+" : "*o+X");
    if (first == cells.npos) return std::nullopt;
    path = {cells[first]};
  }
  std::string plain = cells;
  const auto pass_over = [&](Cell cell) { plain[cell.row * grid.cols + cell.col] = path[0]; };
  for (const auto marks : {query.starts, query.goals, query.levers})
    std::ranges::for_each(marks, pass_over);
  for (const auto marks : {query.keys, query.doors})
    std::ranges::for_each(marks, pass_over, &Lettered::cell);
  std::array<char, 2> wall_and_floor = {};
  for (int64_t place = 0; place < grid.cells(); ++place) {
    if (path.find(plain[place]) != path.npos) continue;
    char& symbol = wall_and_floor[grid.IsOpen({place / grid.cols, place % grid.cols}) ? 1 : 0];
    if (symbol != 0 && symbol != plain[place]) return std::nullopt;
    symbol = plain[place];
  }
  if (wall_and_floor[0] != 0 && wall_and_floor[0] == wall_and_floor[1]) return std::nullopt;
  return path;
}

}  // namespace

bool ReadPaintedText(std::string_view text, const Record& record,
                     const std::optional<std::string>& given, std::vector<uint64_t>& painted) {
  const Grid& grid = record.grid;
  // Each cell may have a space after it, and each row a line end.
  if (grid.cells() == 0 || std::ssize(text) < grid.cells() ||
      std::ssize(text) > 4 * grid.cells() + 64)
    return false;
  const std::string cells = CellsOfText(text, grid);
  if (cells.empty()) return false;
  std::optional<std::string> path = given.value_or("oO");
  if (cells.find('S') == cells.npos || cells.find_first_not_of(" .#SEGL" + *path) != cells.npos) {
    path = PathSymbolsOfCopy(cells, record, given);
  }
  if (!path) return false;
  painted.assign(grid.word_count(), 0);
  for (int64_t place = 0; place < grid.cells(); ++place) {
    if (path->find(cells[place]) != path->npos)
      SetBit(&painted[place / grid.cols * grid.stride()], place % grid.cols);
  }
  return true;
}

}  // namespace bitmaze
