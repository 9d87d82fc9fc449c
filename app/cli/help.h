#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/cli/command.h"

namespace bitmaze {

// Commands of a negative rank are left out.
std::string ProgramHelp(std::span<const Command> commands);
std::string CommandHelp(const Command& command);

// "; did you mean X?" if one of the names is close to the word, and otherwise nothing.
std::string Suggestion(std::string_view word, std::span<const std::string> names);

}  // namespace bitmaze
