// A command is one file, app/cli/commands/NAME.cc, that defines `Command NameCommand()`.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/options.h"

namespace bitmaze {

inline constexpr int kExitAnswered = 0;
inline constexpr int kExitSomeFailed = 1;
inline constexpr int kExitTrouble = 2;

struct Invocation {
  std::vector<std::string> operands;
  OptionValues values;  // As given; they have been applied.
};

struct Command {
  enum class Operands { kNone, kOne, kOneOrMore };

  std::string_view name;
  int rank = 0;  // Its place in the help.
  std::string_view summary;
  Operands operands = Operands::kOneOrMore;
  std::string_view operand_name = "INPUT";
  std::string operand_help = "a file, a folder, or - for stdin";
  std::string_view examples;  // Lines for the end of the help.
  // They write to state that `run` owns, through a shared pointer.
  Options options;
  // Returns the exit code. UsageError and FileError are reported by the caller, with exit 2.
  std::function<int(const Invocation&)> run;
};

std::vector<Command> Commands();

}  // namespace bitmaze
