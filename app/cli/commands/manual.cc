// Not in the help: the build runs it to make the files that are installed beside the program.
#include "app/cli/manual/manual.h"

#include <array>

#include "app/cli/command.h"
#include "io/write/output_file.h"

namespace bitmaze {

Command ManualCommand() {
  Command command;
  command.name = "manual";
  command.rank = -1;
  command.summary = "print the manual page, or a shell's completions";
  command.operands = Command::Operands::kOne;
  command.operand_name = "KIND";
  command.operand_help = "man, bash, zsh or fish";
  command.run = [](const Invocation& invocation) {
    constexpr std::array<std::string_view, 4> kKinds = {"man", "bash", "zsh", "fish"};
    constexpr std::array kWriters = {ManualPage, BashCompletions, ZshCompletions, FishCompletions};
    const size_t kind = ParseChoice(invocation.operands.front(), kKinds);
    std::vector<Command> listed = Commands();
    std::erase_if(listed, [](const Command& each) { return each.rank < 0; });
    WriteWholeFile("-", kWriters[kind](listed));
    return kExitAnswered;
  };
  return command;
}

}  // namespace bitmaze
