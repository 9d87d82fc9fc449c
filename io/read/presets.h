#pragma once

#include <span>
#include <string_view>

#include "io/read/options.h"

namespace bitmaze {

// A judge's or a dataset's conventions, as the options that one would otherwise type.
struct Preset {
  std::string_view name;
  std::string_view summary;
  OptionValues values;  // Those for options that a command lacks are ignored.
};

std::span<const Preset> Presets();

// Throws UsageError, which lists the names, for an unknown one.
const Preset& FindPreset(std::string_view name);

}  // namespace bitmaze
