// The presets whose symbols nothing else has, and so are known on sight.
#pragma once

#include <string_view>

#include "io/read/alphabet.h"
#include "io/read/presets.h"
#include "io/read/settings.h"

namespace bitmaze {

struct SymbolSet {
  const Preset& preset;
  Settings symbols;
  Alphabet alphabet;
};

// The set that one maze is written in: it has no other symbol, and has both marks. Line ends,
// separators and a list's punctuation are passed over. Null also where an option names a symbol.
const SymbolSet* SymbolSetOfMaze(std::string_view text, const Settings& settings);

// The same for the start of a file, where titles and sizes may stand around the mazes.
const SymbolSet* SymbolSetOfFile(std::string_view head, const Settings& settings);

// Gives `settings` those symbols of the preset that they leave open.
void UseSymbolsOf(const Preset& preset, Settings& settings);

}  // namespace bitmaze
