#include "io/formats/records/token_mazes.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/formats/json/json_parser.h"
#include "io/formats/records/grid_string.h"
#include "io/read/bytes/encoding.h"
#include "io/read/cursor.h"
#include "io/read/messages.h"
#include "io/read/symbol_sets.h"
#include "io/read/walled_cells.h"

namespace bitmaze {

struct TokenLayout {
  std::string_view opening;
  std::string_view path_opening;
  std::string_view path_closing;
  void (*read)(std::string_view text, RecordBuilder& builder);
};

namespace {

// What lies between two markers, or nothing. It takes both off the text.
std::optional<std::string_view> TakeEnclosed(std::string_view& text, std::string_view opening,
                                             std::string_view closing) {
  const size_t first = text.find(opening);
  const size_t end = first == text.npos ? first : text.find(closing, first + opening.size());
  if (end == text.npos) return std::nullopt;
  const std::string_view inside = text.substr(0, end).substr(first + opening.size());
  text.remove_prefix(end + closing.size());
  return inside;
}

// Takes the next two numbers off the text.
std::optional<Cell> TakeTwoNumbers(std::string_view& text) {
  std::array<int32_t, 2> numbers = {};
  for (int32_t& number : numbers) {
    text.remove_prefix(std::ranges::find_if(text, absl::ascii_isdigit) - text.begin());
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(end - text.data());
  }
  return Cell{numbers[0], numbers[1]};
}

void ReadSymbolLines(std::string lines, const Alphabet& alphabet, RecordBuilder& builder) {
  const size_t size = lines.size();
  lines.append(Cursor::kPadding, '\0');
  builder.ForbidCorners();
  ReadRowLines({lines.data(), size}, alphabet, builder);
}

// "up_left_wall" and the like. -1 for any other token.
int WallsNamedBy(std::string_view token) {
  constexpr std::pair<absl::string_view, int> kSides[] = {{"up", WalledCells::kNorth},
                                                          {"down", WalledCells::kSouth},
                                                          {"left", WalledCells::kWest},
                                                          {"right", WalledCells::kEast},
                                                          {"all", WalledCells::kAllWalls},
                                                          {"no", 0},
                                                          {"wall", 0}};
  int walls = token.ends_with("_wall") ? 0 : -1;
  for (const absl::string_view word : absl::StrSplit(ToAbsl(token), '_')) {
    const auto* const side =
        std::ranges::find(kSides, word, &std::pair<absl::string_view, int>::first);
    walls |= side == std::end(kSides) ? -1 : side->second;
  }
  return walls;
}

// <|0-0|><|up_left_wall|><|blank|>, cell by cell and row by row.
void ReadAlphaMaze(std::string_view text, RecordBuilder& builder) {
  std::vector<uint8_t> walls;
  int64_t cols = 0;  // Known once the second row starts.
  while (std::optional<std::string_view> place = TakeEnclosed(text, "<|", "|>")) {
    const std::optional<Cell> cell = TakeTwoNumbers(*place);
    if (!cell) continue;
    const int64_t count = std::ssize(walls);
    if (cols == 0 && *cell == Cell{1, 0}) cols = count;
    const int sides = WallsNamedBy(TakeEnclosed(text, "<|", "|>").value_or(""));
    const std::string_view mark = TakeEnclosed(text, "<|", "|>").value_or("");
    if (*cell != (cols == 0 ? Cell{0, count} : Cell{count / cols, count % cols}) || sides < 0 ||
        (mark != "blank" && mark != "origin" && mark != "target")) {
      return builder.Fail(Cat("the cell <|", cell->row, "-", cell->col,
                              "|> is out of order, or lacks its walls or its mark"));
    }
    if (mark == "origin") builder.AddStart(WalledCells::Pixel(*cell));
    if (mark == "target") builder.AddGoal(WalledCells::Pixel(*cell));
    walls.push_back(static_cast<uint8_t>(sides));
  }
  if (cols == 0) cols = std::ssize(walls);
  if (cols == 0 || walls.size() % cols != 0)
    return builder.Fail("the last row of cells is cut short");
  // The size is not stated, so only the closed border shows that no row is lost.
  if ((walls.back() & WalledCells::kSouth) == 0 || (walls.back() & WalledCells::kEast) == 0) {
    return builder.Fail("the last cell has no outer wall; the maze is cut short");
  }
  builder.ForbidCorners();
  WalledCells(std::ssize(walls) / cols, cols, builder)
      .OpenByBits([&](Cell cell) { return walls[cell.row * cols + cell.col]; }, builder);
}

// The open links, as (0,0) <--> (0,1) ; and then the ends. The maze is the least square around
// them.
void ReadAdjacencyList(std::string_view text, RecordBuilder& builder) {
  const auto fail = [&](std::string_view part) {
    builder.Fail(Cat("the ", part,
                     " is missing, or is in a dialect of maze-dataset that is not read; expected "
                     "(0,0) <--> (0,1) ; for a link, and (0,0) for an end"));
  };
  // Without what a cell is written with, and what stands between tokens.
  const auto signs_in = [](std::string_view part) {
    std::string signs(part);
    std::erase_if(signs, [](char c) {
      return absl::ascii_isdigit(c) ||
             std::string_view(" \t\r\n,\"'()").find(c) != std::string_view::npos;
    });
    return signs;
  };
  std::vector<Cell> cells;  // Two for each link, and then the ends.
  const std::optional<std::string_view> links =
      TakeEnclosed(text, "<ADJLIST_START>", "<ADJLIST_END>");
  if (!links) return fail("list of links");
  for (const absl::string_view item : absl::StrSplit(ToAbsl(*links), ';')) {
    std::string_view link = FromAbsl(item);
    const std::string signs = signs_in(link);
    const std::optional<Cell> one = TakeTwoNumbers(link);
    if (!one && signs.empty()) continue;
    const bool is_infix = link.find("<-->") < link.find('(');
    const std::optional<Cell> other = TakeTwoNumbers(link);
    if (!one || !other || signs != "<-->" || !is_infix ||
        std::ranges::any_of(link, absl::ascii_isdigit))
      return fail("list of links");
    if (std::abs(one->row - other->row) + std::abs(one->col - other->col) != 1) {
      return builder.Fail(Cat("the link from ", one->row, ",", one->col, " to ", other->row, ",",
                              other->col, " joins cells that are not neighbours"));
    }
    cells.insert(cells.end(), {*one, *other});
  }
  for (const std::string_view part : {"ORIGIN", "TARGET"}) {
    std::string_view end =
        TakeEnclosed(text, Cat("<", part, "_START>"), Cat("<", part, "_END>")).value_or("");
    const std::optional<Cell> cell = signs_in(end).empty() ? TakeTwoNumbers(end) : std::nullopt;
    if (!cell || std::ranges::any_of(end, absl::ascii_isdigit)) return fail(part);
    cells.push_back(*cell);
  }
  int64_t side = 0;
  for (const Cell cell : cells) side = std::max({side, cell.row + 1, cell.col + 1});
  WalledCells maze(side, side, builder);
  if (builder.failed()) return;
  for (size_t i = 0; i + 2 < cells.size(); i += 2) maze.OpenBetween(cells[i], cells[i + 1]);
  builder.AddStart(WalledCells::Pixel(cells[cells.size() - 2]));
  builder.AddGoal(WalledCells::Pixel(cells.back()));
}

// A word for each cell, and NEWLINE after each row.
void ReadGridWords(std::string_view text, RecordBuilder& builder) {
  using Word = std::pair<absl::string_view, char>;
  constexpr Word kWords[] = {
      {"WALL", '#'}, {"PATH", '.'}, {"START", 'S'}, {"GOAL", 'E'}, {"NEWLINE", '\n'}};
  static const Alphabet alphabet{Settings()};
  const std::optional<std::string_view> words = TakeEnclosed(text, "GRID_START", "GRID_END");
  if (!words) return builder.Fail("GRID_START has no GRID_END");
  std::string lines;
  for (const absl::string_view word :
       absl::StrSplit(ToAbsl(*words), absl::ByAnyChar(" \t\r\n,\"'"), absl::SkipEmpty())) {
    const Word* const known = std::ranges::find(kWords, word, &Word::first);
    if (known == std::end(kWords)) {
      return builder.Fail(Cat(Brief(FromAbsl(word)), " is not WALL, PATH, START, GOAL or NEWLINE"));
    }
    lines += known->second;
  }
  ReadSymbolLines(std::move(lines), alphabet, builder);
}

// | Col 1 | Col 2 |, and under that | Row 1 | @ | _ | and so on.
void ReadLabelledTable(std::string_view text, RecordBuilder& builder) {
  std::string lines;
  int64_t rows = 0;
  int64_t cols = 0;
  int64_t cells = 0;
  for (const absl::string_view item : absl::StrSplit(ToAbsl(text), '|')) {
    const std::string_view cell = FromAbsl(absl::StripAsciiWhitespace(item));
    if (rows == 0 && cell == Cat("Col ", cols + 1)) {
      ++cols;
    } else if (cells < rows * cols) {
      if (CountCharacters(cell) != 1)
        return builder.Fail(
            Cat("Row ", rows, " does not have ", cols, " cells of one symbol each"));
      lines.append(cell).append(++cells % cols == 0 ? "\n" : "");
    } else if (cell == Cat("Row ", rows + 1)) {
      ++rows;
    } else if (cell.starts_with("Row ") || cell.starts_with("Col ") ||
               (cell.size() == 1 && cell != "-")) {
      return builder.Fail(Cat("the table has ", Brief(cell), " where Row ", rows + 1, " is due"));
    }
  }
  if (cells < rows * cols) return builder.Fail(Cat("Row ", rows, " is cut short"));
  const SymbolSet* const set = SymbolSetOfMaze(lines, builder.settings());
  ReadSymbolLines(std::move(lines), set != nullptr ? set->alphabet : Alphabet(builder.settings()),
                  builder);
}

constexpr TokenLayout kTokenLayouts[] = {
    {"<|0-0|><|", "", "", ReadAlphaMaze},
    {"<ADJLIST_START>", "<PATH_START>", "<PATH_END>", ReadAdjacencyList},
    {"GRID_START", "PATH_START", "DONE", ReadGridWords},
    {"| Col 1 |", "", "", ReadLabelledTable},
};

}  // namespace

bool OpensTokenMaze(std::string_view text) {
  return std::ranges::any_of(kTokenLayouts, [&](const TokenLayout& layout) {
    return text.find(layout.opening) != text.npos;
  });
}

std::optional<TokenMaze> FindTokenMaze(std::string_view text) {
  for (const TokenLayout& layout : kTokenLayouts) {
    const size_t first = text.find(layout.opening);
    if (first == text.npos) continue;
    text.remove_prefix(first);
    TokenMaze maze = {&layout, text, {}, text.find(layout.opening, 1) != text.npos};
    if (layout.path_opening.empty()) return maze;
    maze.text = text.substr(0, text.find(layout.path_opening));
    maze.path = TakeEnclosed(text, layout.path_opening, layout.path_closing).value_or("");
    return maze;
  }
  return std::nullopt;
}

void ReadTokenMaze(const TokenMaze& maze, RecordBuilder& builder) {
  if (maze.has_rival)
    return builder.Fail(
        "the text holds more than one maze; give each a record or a line of its own");
  maze.layout->read(maze.text, builder);
}

}  // namespace bitmaze
