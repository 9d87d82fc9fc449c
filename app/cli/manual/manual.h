// The manual page and the shell completions, made from the table of commands.
#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace bitmaze {

std::string ManualPage(std::span<const Command> commands);

std::string BashCompletions(std::span<const Command> commands);
std::string ZshCompletions(std::span<const Command> commands);
std::string FishCompletions(std::span<const Command> commands);

}  // namespace bitmaze
