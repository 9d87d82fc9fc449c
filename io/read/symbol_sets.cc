#include "io/read/symbol_sets.h"

#include <algorithm>
#include <vector>

namespace bitmaze {
namespace {

const std::vector<SymbolSet>& SymbolSets() {
  static const std::vector<SymbolSet> sets = [] {
    std::vector<SymbolSet> all;
    for (const Preset& preset : Presets()) {
      if (!preset.is_signature) continue;
      Settings symbols = {.lever = "", .exact_case = true};
      UseSymbolsOf(preset, symbols);
      all.push_back({preset, symbols, Alphabet(symbols)});
    }
    return all;
  }();
  return sets;
}

bool NamesSymbols(const Settings& settings) {
  return settings.wall || settings.open || settings.start || settings.goal || settings.keys;
}

// Where the text stops being the set's symbols and their separators.
size_t SymbolsEnd(std::string_view text, const SymbolSet& set) {
  return std::ranges::find_if(text,
                              [&](char c) {
                                return !set.alphabet.OfByte(c).named &&
                                       std::string_view("\n\r\t ,;\"'[]").find(c) == text.npos;
                              }) -
         text.begin();
}

// It has both marks, and a symbol that no usual maze has. Among # with no floor of the set's own,
// spaces may be the floor.
bool HasSignature(std::string_view maze, const SymbolSet& set) {
  static const Alphabet usual{Settings()};
  const auto has = [&](const std::optional<std::string>& symbol) {
    return maze.find(symbol.value_or("")) != maze.npos;
  };
  const auto is_telling = [&](const std::optional<std::string>& symbol) {
    return !usual.OfByte(symbol.value_or(" ")[0]).named && has(symbol);
  };
  const Settings& own = set.symbols;
  return has(own.start) && has(own.goal) &&
         (is_telling(own.open) || is_telling(own.wall) ||
          (is_telling(own.start) && !(has("#") && has(" "))));
}

}  // namespace

const SymbolSet* SymbolSetOfMaze(std::string_view text, const Settings& settings) {
  if (NamesSymbols(settings)) return nullptr;
  for (const SymbolSet& set : SymbolSets()) {
    if (HasSignature(text, set) && SymbolsEnd(text, set) == text.size()) return &set;
  }
  return nullptr;
}

// One line among others may be a title, so it takes two in a row.
const SymbolSet* SymbolSetOfFile(std::string_view head, const Settings& settings) {
  constexpr int kLinesTried = 16;
  if (const SymbolSet* const set = SymbolSetOfMaze(head, settings)) return set;
  for (const SymbolSet& set : SymbolSets()) {
    std::string_view rest = HasSignature(head, set) && !NamesSymbols(settings) ? head : "";
    for (int line = 0; line < kLinesTried && !rest.empty(); ++line) {
      std::string_view rows = rest.substr(0, SymbolsEnd(rest, set));
      if (rows.size() < rest.size()) rows = rows.substr(0, rows.rfind('\n') + 1);
      const size_t first = rows.find_first_not_of("\r\n ");
      if (rows.find('\n', first) < rows.find_last_not_of("\r\n ") && HasSignature(rows, set))
        return &set;
      rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    }
  }
  return nullptr;
}

void UseSymbolsOf(const Preset& preset, Settings& settings) {
  const bool names_floor = settings.wall || settings.open;
  for (const auto& [option, symbols] : preset.values) {
    if (option == "wall" && !names_floor) settings.wall = symbols;
    if (option == "open" && !names_floor) settings.open = symbols;
    if (option == "start" && !settings.start) settings.start = symbols;
    if (option == "goal" && !settings.goal) settings.goal = symbols;
  }
}

}  // namespace bitmaze
