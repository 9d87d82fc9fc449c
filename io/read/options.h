// Options as data: one table serves the command line, presets, Python keywords and the manual.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/read/settings.h"

namespace bitmaze {

struct Option {
  std::string_view name;   // Without dashes: "path-as".
  std::string_view value;  // What it takes, for the help: "R,C". Empty for a flag.
  std::string help;
  // Stores the value, which is empty for a flag. Throws UsageError, whose text need not name the
  // option.
  std::function<void(std::string_view)> set;
  char letter = 0;  // A short form, such as 'o'.
};

using Options = std::vector<Option>;
using OptionValues = std::vector<std::pair<std::string, std::string>>;  // Names and values.

// The options that every command which reads mazes takes. They write to `settings`.
Options SettingsOptions(Settings& settings);

// Applies the preset that `values` names, if any, and then the values. Throws UsageError.
void ApplyOptions(const Options& options, const OptionValues& values);

void AppendOptions(Options& options, Options more);
// For a command that has a use for only some of a group of options.
Options PickOptions(Options options, const std::vector<std::string_view>& names);

// Builders of common options. Each keeps a reference to its target.
Option FlagOption(std::string_view name, std::string help, bool& target);
Option TextOption(std::string_view name, std::string_view value, std::string help,
                  std::string& target);
Option NumberOption(std::string_view name, std::string help, int64_t& target, int64_t least = 0);

// --kernel, checked against the table of kernels.
Option KernelOption(std::string& target);
// --shard I/N.
Option ShardOption(int64_t& shard, int64_t& shards);

// Parsers of option values. They throw UsageError.
int64_t ParseNumber(std::string_view text, int64_t least, int64_t most = INT64_MAX);
double ParseReal(std::string_view text, double least, double most);
Shape ParseShape(std::string_view text);  // "R,C" or "RxC".
Shape ParseSides(std::string_view text);  // The same, or one number for a square.
size_t ParseChoice(std::string_view text, std::span<const std::string_view> choices);
std::vector<std::string_view> SplitList(std::string_view text);  // At commas.

}  // namespace bitmaze
