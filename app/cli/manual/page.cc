#include <algorithm>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "app/cli/manual/manual.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr std::string_view kPageOpening = R"(.SH NAME
bitmaze \- solve grid mazes in bulk
.SH SYNOPSIS
.B bitmaze
.I COMMAND
.RI [ OPTION ]...
.RI [ INPUT ]...
.SH DESCRIPTION
.B bitmaze
reads grid mazes from files, folders, archives or stdin, and writes CSV in input order.
Data goes to stdout; the summary and errors go to stderr.
A maze that cannot be read gets an
.B invalid
row, and the others keep their answers.
)";

constexpr std::string_view kPageClosing = R"(.SH ENVIRONMENT
.TP
.B BITMAZE_SIMD
The widest vector instructions to use, such as
.BR avx2 .
.SH EXIT STATUS
.TP
.B 0
Every maze was answered; "no route" is an answer.
.TP
.B 1
Some row is invalid or met a limit, or some verdict is not optimal.
.TP
.B 2
Bad usage, an input that cannot be opened, or output that cannot be written.
)";

// One line of text. The leading \& keeps a dot or a quote from being read as a request.
std::string RoffLine(std::string_view text) {
  return Cat(
      "\\&",
      absl::StrReplaceAll(
          ToAbsl(text), {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"\n", " "}}),
      "\n");
}

std::string RoffOption(const Option& option) {
  const std::string letter = option.letter == 0 ? "" : std::string{'-', option.letter, ',', ' '};
  const std::string usage =
      Cat(letter, "--", option.name, option.value.empty() ? "" : " ", option.value);
  return Cat(".TP\n.B ", RoffLine(usage), RoffLine(option.help));
}

bool TakesOption(const Command& command, const Option& option) {
  return std::any_of(command.options.begin(), command.options.end(), [&](const Option& own) {
    return own.name == option.name && own.help == option.help;
  });
}

// The commands that read mazes share most of their options, which are then listed once.
bool ReadsMazes(const Command& command) {
  return std::any_of(command.options.begin(), command.options.end(),
                     [](const Option& option) { return option.name == "preset"; });
}

bool IsCommonOption(const Option& option, std::span<const Command> commands) {
  return std::all_of(commands.begin(), commands.end(), [&](const Command& command) {
    return !ReadsMazes(command) || TakesOption(command, option);
  });
}

std::string RoffCommand(const Command& command, std::span<const Command> commands) {
  std::string usage = Cat("bitmaze ", command.name);
  if (command.operands != Command::Operands::kNone) usage += Cat(" ", command.operand_name);
  if (command.operands == Command::Operands::kOneOrMore) usage += "...";
  std::string text = Cat(".SS ", RoffLine(usage), RoffLine(command.summary));
  if (command.operands != Command::Operands::kNone) {
    text += Cat(".TP\n.I ", RoffLine(command.operand_name), RoffLine(command.operand_help));
  }
  for (const Option& option : command.options) {
    if (!ReadsMazes(command) || !IsCommonOption(option, commands)) text += RoffOption(option);
  }
  if (command.examples.empty()) return text;
  text += ".PP\n.EX\n";
  for (const auto line : absl::StrSplit(ToAbsl(command.examples), '\n', absl::SkipEmpty())) {
    text += RoffLine(FromAbsl(line));
  }
  return text + ".EE\n";
}

}  // namespace

std::string ManualPage(std::span<const Command> commands) {
  std::string page = Cat(".TH BITMAZE 1 \"\" \"bitmaze " BITMAZE_VERSION "\" \"User Commands\"\n",
                         kPageOpening, ".SH COMMANDS\n");
  for (const Command& command : commands) page += RoffCommand(command, commands);
  const auto reader = std::find_if(commands.begin(), commands.end(), ReadsMazes);
  if (reader != commands.end()) {
    page += ".SH OPTIONS OF EVERY COMMAND THAT READS MAZES\n";
    for (const Option& option : reader->options) {
      if (IsCommonOption(option, commands)) page += RoffOption(option);
    }
  }
  return Cat(page, kPageClosing);
}

}  // namespace bitmaze
