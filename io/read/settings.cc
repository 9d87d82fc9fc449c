// The options that fill in Settings.
#include "io/read/settings.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/format.h"
#include "io/read/numbers.h"
#include "io/read/options.h"
#include "io/read/presets.h"

namespace bitmaze {
namespace {

// A cell outside a grid is that maze's fault, not the command's.
Cell ParseCell(std::string_view text) {
  const std::vector<std::string_view> parts = SplitList(text);
  if (parts.size() != 2) {
    throw UsageError(Cat("expected a row and a column, such as 0,5, not '", text, "'"));
  }
  return {ParseNumber(parts[0], INT64_MIN), ParseNumber(parts[1], INT64_MIN)};
}

Order ParseOrder(std::string_view text) {
  constexpr std::string_view kLetters = "DLRU";  // As Step lists them.
  const std::string letters = absl::AsciiStrToUpper(ToAbsl(text));
  if (!std::is_permutation(letters.begin(), letters.end(), kLetters.begin(), kLetters.end())) {
    throw UsageError(Cat("expected D, L, R and U, once each, not '", text, "'"));
  }
  Order order;
  for (size_t i = 0; i < order.size(); ++i) order[i] = static_cast<Step>(kLetters.find(letters[i]));
  return order;
}

std::vector<HeaderField> ParseHeaderFields(std::string_view text) {
  constexpr std::array<std::string_view, 4> kNames = {"rows", "cols", "break", "_"};
  std::vector<HeaderField> fields;
  for (const std::string_view name : SplitList(text)) {
    fields.push_back(static_cast<HeaderField>(ParseChoice(name, kNames)));
  }
  const auto count = [&](HeaderField field) {
    return std::count(fields.begin(), fields.end(), field);
  };
  if (count(HeaderField::kRows) != 1 || count(HeaderField::kCols) != 1 ||
      count(HeaderField::kBreak) > 1) {
    throw UsageError("name rows and cols once each, and break at most once");
  }
  return fields;
}

Option SymbolsOption(std::string_view name, std::string help, std::optional<std::string>& target) {
  return {name, "CHARS", std::move(help), [&target](std::string_view symbols) {
            if (symbols.empty()) throw UsageError("name at least one symbol");
            target = symbols;
          }};
}

// Two numbers are a cell, which is surely meant for `instead`.
Option MarkOption(std::string_view name, std::string help, std::optional<std::string>& target,
                  std::string_view instead) {
  Option option = SymbolsOption(name, std::move(help), target);
  option.set = [set = option.set, instead](std::string_view text) {
    const std::vector<absl::string_view> parts =
        absl::StrSplit(ToAbsl(text), absl::ByAnyChar("()[], "), absl::SkipEmpty());
    const auto is_number = [](absl::string_view part) { return WholeNumberIn(FromAbsl(part)); };
    if (parts.size() == 2 && is_number(parts[0]) && is_number(parts[1])) {
      throw UsageError(Cat("expected a symbol, not the cell ", text, "; ", instead));
    }
    set(text);
  };
  return option;
}

std::string FormatNames() {
  std::string names;
  for (const Format& format : Formats()) {
    if (format.recognises != nullptr) names += Cat(names.empty() ? "" : ", ", format.name);
  }
  return names;
}

Options LayoutOptions(Settings& settings) {
  return {
      {"preset", "NAME", "a judge's or a dataset's conventions; `bitmaze presets` lists them",
       [&](std::string_view name) { settings.preset = FindPreset(name).name; }},
      TextOption("format", "NAME",
                 Cat("the input's format: ", FormatNames(), " (default: found from the content)"),
                 settings.format),
      {"shape", "R,C", "the rows and columns of flattened grids (default: square)",
       [&](std::string_view text) { settings.shape = ParseShape(text); }},
      TextOption("field", "A.B", "the field, column or array that holds the maze", settings.field),
      {"header", "LIST",
       "what the numbers on a size line mean: rows, cols, break, or _ (default: rows,cols)",
       [&](std::string_view text) { settings.header = ParseHeaderFields(text); }},
      {"cells", "rc0|rc1|xy0|xy1",
       "how the input writes a cell: row or column first, from 0 or 1 (default: rc0)",
       [&](std::string_view text) { settings.cells = ParseCellStyle(text); }},
      {"cell-size", "N|RxC", "the characters or pixels to a cell, inside any margin (default: 1)",
       [&](std::string_view text) { settings.cell_size = ParseSides(text); }},
      TextOption("maps", "DIR", "where a scenario's maps are (default: beside it)", settings.maps),
  };
}

Options AlphabetOptions(Settings& settings) {
  static constexpr std::array<std::string_view, 2> kColours = {"red", "green"};
  return {
      SymbolsOption("wall", "the symbols of walls (default: 1, X, # or a full block)",
                    settings.wall),
      SymbolsOption("open", "the symbols of open cells (default: 0, O, . or a space)",
                    settings.open),
      MarkOption("start", "the mark of the start (default: S)", settings.start,
                 "the start's cell is given with --from"),
      MarkOption("goal", "the mark of the goal (default: E or G)", settings.goal,
                 "the goal's cell is given with --to"),
      MarkOption(
          "lever", "the mark of a lever (default: L)", settings.lever,
          "mark a lever in the maze or state it in the record; only --from and --to take cells"),
      SymbolsOption("painted", "the symbols of open cells that show a stored path",
                    settings.painted),
      FlagOption("exact-case", "tell capital letters from small ones", settings.exact_case),
      {"start-colour", "red|green",
       "the start's colour in an image; the goal has the other (default: green)",
       [&](std::string_view text) { settings.red_starts = ParseChoice(text, kColours) == 0; }},
      {"threshold", "N", "greys below N, of 255, are walls (default: only near black or white)",
       [&](std::string_view text) {
         settings.threshold = static_cast<int>(ParseNumber(text, 1, 255));
       }},
  };
}

Options RuleOptions(Settings& settings) {
  static constexpr std::array<std::string_view, 4> kMoves = {"4", "8", "8-strict", "octile"};
  static constexpr std::array<std::string_view, 2> kUnits = {"moves", "cells"};
  static constexpr std::array<std::string_view, 2> kEnds = {"corners", "gaps"};
  return {
      {"from", "R,C", "the start, as row and column from 0 (default: its mark, or the top left)",
       [&](std::string_view text) { settings.from = ParseCell(text); }},
      {"to", "R,C", "the goal (default: its mark, or the bottom right)",
       [&](std::string_view text) { settings.to = ParseCell(text); }},
      {"ends", "corners|gaps",
       "for a maze with no marks: its corners, or the only two open cells of its border",
       [&](std::string_view text) { settings.ends = static_cast<Ends>(ParseChoice(text, kEnds)); }},
      TextOption("queries", "FILE",
                 "many queries on one map: CSV with start_row, start_col, goal_row and goal_col",
                 settings.queries),
      {"nearest", "", "allow several starts or goals; the closest pair counts",
       [&](std::string_view) { settings.nearest = true; }},
      FlagOption("all-goals", "visit every goal, in the best order", settings.all_goals),
      FlagOption("needs-lever", "a maze without a lever is invalid", settings.needs_lever),
      {"moves", "4|8|8-strict|octile",
       "8 cuts corners, 8-strict does not, octile is 8-strict with diagonals of length sqrt(2) "
       "(default: 4; octile for a .scen file)",
       [&](std::string_view text) {
         settings.moves = static_cast<Moves>(ParseChoice(text, kMoves));
       }},
      {"break", "K", "the route may enter up to K wall cells",
       [&](std::string_view text) {
         settings.breaks = static_cast<int32_t>(ParseNumber(text, 0, INT32_MAX));
       }},
      FlagOption("keys", "start at @ and collect every key a-z; A-Z are their locked doors",
                 settings.keys),
      {"unit", "moves|cells", "what a length counts; cells = moves + 1 (default: moves)",
       [&](std::string_view text) {
         settings.unit = static_cast<Unit>(ParseChoice(text, kUnits));
       }},
      {"order", "DLRU", "of equally short paths, report the first in this order (default: DLRU)",
       [&](std::string_view text) { settings.order = ParseOrder(text); }},
  };
}

Options LimitOptions(Limits& limits) {
  const auto limit = [](std::string_view name, std::string_view what, int64_t& target) {
    return NumberOption(name, Cat("the most ", what, " (default: ", target, ")"), target, 1);
  };
  return {
      limit("max-cells", "cells in one maze", limits.cells),
      limit("max-record-bytes", "bytes in one line, or in a record that is parsed whole",
            limits.record_bytes),
      limit("max-states", "states in a search with keys or levers, or a count of simple paths",
            limits.states),
      limit("max-nesting", "brackets within brackets", limits.nesting),
  };
}

}  // namespace

CellStyle ParseCellStyle(std::string_view text) {
  constexpr std::array<std::string_view, 4> kStyles = {"rc0", "rc1", "xy0", "xy1"};
  const size_t style = ParseChoice(text, kStyles);
  return {.col_first = style >= 2, .base = static_cast<int64_t>(style % 2)};
}

Cell WrittenCell(CellStyle style, int64_t first, int64_t second) {
  // A negative number is outside the grid as it is, and must not overflow.
  const auto from_zero = [&](int64_t number) { return number < 0 ? number : number - style.base; };
  if (style.col_first) std::swap(first, second);
  return {from_zero(first), from_zero(second)};
}

Options SettingsOptions(Settings& settings) {
  Options options = LayoutOptions(settings);
  AppendOptions(options, AlphabetOptions(settings));
  AppendOptions(options, RuleOptions(settings));
  AppendOptions(options, LimitOptions(settings.limits));
  return options;
}

}  // namespace bitmaze
