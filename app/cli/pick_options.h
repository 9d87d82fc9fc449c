#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "io/read/options.h"

namespace bitmaze {

// For a command that has a use for only some of a group of options.
inline Options PickOptions(Options options, std::initializer_list<std::string_view> names) {
  std::erase_if(options, [&](const Option& option) {
    return std::find(names.begin(), names.end(), option.name) == names.end();
  });
  return options;
}

// -o, with the formats that a command can write.
inline Option OutputOption(std::string help, std::string& path) {
  Option option = TextOption("output", "FILE", std::move(help), path);
  option.letter = 'o';
  return option;
}

}  // namespace bitmaze
