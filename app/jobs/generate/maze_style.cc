#include "app/jobs/generate/maze_style.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/alphabet.h"
#include "io/read/bytes/encoding.h"
#include "io/read/messages.h"
#include "io/write/extensions.h"

namespace bitmaze {
namespace {

struct CellKind {
  std::string_view option;
  std::optional<std::string> Settings::*given;
  Symbol::Role role;
  std::string_view usual;
};

constexpr std::array<CellKind, MazeStyle::kKinds> kCellKinds = {{
    {"--wall", &Settings::wall, Symbol::Role::kWall, "#"},
    {"--open", &Settings::open, Symbol::Role::kOpen, "."},
    {"--start", &Settings::start, Symbol::Role::kStart, "S"},
    {"--goal", &Settings::goal, Symbol::Role::kGoal, "E"},
    {"--lever", &Settings::lever, Symbol::Role::kLever, "L"},
}};

using CellSymbols = std::array<std::string, MazeStyle::kKinds>;

DatasetFormat ChooseFormat(const DatasetPlan& plan, bool alone) {
  const std::string extension = ExtensionOf(plan.output);
  if (extension != ".json" || !plan.as_list || !alone) {
    RequireExtension(plan.output, {".jsonl", ".ndjson", ".npy"},
                     "generate writes .txt, .jsonl or .npy");
  }
  if (extension == ".jsonl" || extension == ".ndjson") return DatasetFormat::kJsonLines;
  if (plan.with_answers) {
    if (extension.empty()) return DatasetFormat::kJsonLines;
    throw UsageError(
        Cat("a ", extension, " file cannot hold --with-answers; use .jsonl, or --answers-to"));
  }
  if (extension != ".npy") return DatasetFormat::kText;
  const char* const unfit = plan.recipe.levers > 0        ? "--levers"
                            : !plan.recipe.has_one_size() ? "mazes of several sizes"
                            : plan.as_list                ? "--as-list"
                                                          : nullptr;
  if (unfit != nullptr)
    throw UsageError(Cat("a .npy file cannot hold ", unfit, "; use .txt or .jsonl"));
  return DatasetFormat::kNpy;
}

// So many of the kinds are written.
size_t KindsIn(const DatasetPlan& plan) {
  if (!plan.marked) return MazeStyle::kStart;
  return plan.recipe.levers > 0 ? MazeStyle::kKinds : MazeStyle::kLever;
}

// An option may list several symbols, of which the first is written.
std::string FirstSymbolOf(const CellKind& kind, const std::string& given) {
  const std::string_view number = SplitList(given).front();
  std::string symbol = given.substr(0, FirstCharacter(given).size);
  if ((number.size() > 1 && CellNumber(number)) || PrintableSize(symbol) == 0) {
    throw UsageError(Cat(kind.option, ": generate writes one printable character for a cell, not '",
                         given, "'"));
  }
  return symbol;
}

// The open cell that goes with this wall, or the reverse.
std::string PartnerOf(const std::string& symbol, std::string_view usual) {
  constexpr std::string_view kPairs = "01OX.#";
  if (const size_t place = kPairs.find(symbol); place != std::string_view::npos) {
    return {kPairs[place ^ 1]};
  }
  return absl::ascii_isdigit(symbol[0]) ? "0" : std::string(usual);
}

CellSymbols TextSymbols(const DatasetPlan& plan) {
  const Settings& settings = plan.settings;
  CellSymbols symbols;
  for (size_t i = 0; i < KindsIn(plan); ++i) {
    const std::optional<std::string>& given = settings.*kCellKinds[i].given;
    symbols[i] = given ? FirstSymbolOf(kCellKinds[i], *given) : kCellKinds[i].usual;
  }
  std::string& wall = symbols[MazeStyle::kWall];
  std::string& open = symbols[MazeStyle::kOpen];
  if (settings.wall && !settings.open) open = PartnerOf(wall, open);
  if (settings.open && !settings.wall) wall = PartnerOf(open, wall);
  const Alphabet alphabet(settings);
  for (size_t i = 0; i < KindsIn(plan); ++i) {
    if (alphabet.Of(FirstCharacter(symbols[i]).code).role == kCellKinds[i].role) continue;
    throw UsageError(Cat("'", symbols[i], "' would have two meanings; choose another symbol with ",
                         kCellKinds[i].option));
  }
  return symbols;
}

// Maze-Hard's codes, or else the numbers that the options name.
CellSymbols ArraySymbols(const DatasetPlan& plan) {
  const Settings& settings = plan.settings;
  const bool is_custom = settings.wall || settings.open || settings.start || settings.goal;
  CellSymbols symbols;
  for (size_t i = 0; i < KindsIn(plan); ++i) {
    std::vector<double> numbers = {static_cast<double>(i + 1)};
    if (is_custom) numbers = NumbersNamedBy(settings.*kCellKinds[i].given);
    if (numbers.empty() || numbers[0] < 0 || numbers[0] > UINT8_MAX ||
        numbers[0] != static_cast<uint8_t>(numbers[0])) {
      throw UsageError(
          Cat("in a .npy file, ", kCellKinds[i].option, " must be a number from 0 to 255"));
    }
    symbols[i] = {static_cast<char>(static_cast<uint8_t>(numbers[0]))};
  }
  return symbols;
}

void MakeList(bool of_numbers, MazeStyle& style) {
  style.opening = of_numbers ? "[[" : "[\"";
  style.between_cells = of_numbers ? "," : "";
  style.between_rows = of_numbers ? "],[" : "\",\"";
  style.closing = of_numbers ? "]]" : "\"]";
  for (std::string& symbol : style.symbols) {
    if (symbol == "\"" || symbol == "\\") symbol.insert(0, "\\");
  }
}

bool HasOnly(std::string_view text, std::string_view bytes) {
  return text.find_first_not_of(bytes) == std::string_view::npos;
}

}  // namespace

MazeStyle StyleOf(const DatasetPlan& plan, bool alone) {
  MazeStyle style;
  style.format = ChooseFormat(plan, alone);
  style.unit = plan.settings.unit;
  style.no_route = plan.judge.no_route;
  style.shows_path = plan.judge.shows_path && alone;
  const bool has_rows = style.format == DatasetFormat::kText && !plan.as_list;
  if (plan.size_line && !has_rows) {
    throw UsageError("--size-line is for rows of text, not for lists, JSON Lines or arrays");
  }
  if (style.format == DatasetFormat::kNpy) {
    style.symbols = ArraySymbols(plan);
    return style;
  }
  style.symbols = TextSymbols(plan);
  if (has_rows) {
    if (plan.size_line || plan.judge.size_line || plan.settings.header != Settings().header) {
      style.size_line = plan.settings.header;
    }
    style.between_rows = "\n";
    style.closing = alone ? "" : "\n";
  } else {
    MakeList(plan.as_list && HasOnly(absl::StrJoin(style.symbols, ""), "0123456789"), style);
  }
  return style;
}

bool StartsAsMazesIn(const MazeStyle& style, std::string_view head) {
  if (style.format != DatasetFormat::kText)
    return head.starts_with(Cat("{\"maze\":", style.opening));
  const std::string bytes =
      Cat(absl::StrJoin(style.symbols, ""), "\n", style.opening, style.between_rows, style.closing);
  for (const absl::string_view line : absl::StrSplit(ToAbsl(head), '\n')) {
    const bool is_size = !style.size_line.empty() && HasOnly(FromAbsl(line), "0123456789 ");
    if (!is_size && !HasOnly(FromAbsl(line), bytes)) return false;
  }
  return head.starts_with(style.opening) &&
         (style.size_line.empty() || head.find(' ') < head.find('\n'));
}

bool StartsAsAnswersIn(const MazeStyle& style, std::string_view head) {
  // The rows of a 0/1 maze would pass for numbers.
  if (HasOnly(head, "01\n") && head.find('\n') > 2 && std::ranges::count(head, '\n') > 1)
    return false;
  if (style.shows_path && head.starts_with("YES\n")) return true;
  return HasOnly(head, Cat("0123456789.-\n", style.no_route)) && !head.starts_with('.');
}

}  // namespace bitmaze
