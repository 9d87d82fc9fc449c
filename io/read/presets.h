#pragma once

#include <span>
#include <string_view>

#include "io/read/options.h"

namespace bitmaze {

// What `generate` must know of a judge, beyond how its mazes are read.
struct JudgeHabits {
  bool size_line = false;
  bool always_solvable = false;
  std::string_view no_route = "-1";
  bool shows_path = false;  // An answer is three lines: YES, the length and the moves.
};

// A judge's or a dataset's conventions, as the options that one would otherwise type.
struct Preset {
  std::string_view name;
  std::string_view summary;
  OptionValues values;  // Those for options that a command lacks are ignored.
  JudgeHabits judge = {};
  // No other convention has these symbols, so a maze that is written in them needs no option.
  bool is_signature = false;
};

std::span<const Preset> Presets();

// Throws UsageError, which lists the names, for an unknown one.
const Preset& FindPreset(std::string_view name);

}  // namespace bitmaze
