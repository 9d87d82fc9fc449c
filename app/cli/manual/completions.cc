#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "app/cli/manual/manual.h"
#include "app/jobs/solve_columns.h"
#include "engine/cat.h"
#include "engine/search/kernel.h"
#include "io/read/format.h"
#include "io/read/presets.h"

namespace bitmaze {
namespace {

// The words that an option takes, between spaces; empty if it takes anything.
std::string ValueWords(const Option& option) {
  if (option.value.find('|') != std::string_view::npos) {
    return absl::StrReplaceAll(ToAbsl(option.value), {{"|", " "}});
  }
  std::string words;
  const auto add_names = [&](const auto& table) {
    for (const auto& row : table) words += Cat(words.empty() ? "" : " ", row.name);
  };
  if (option.name == "preset") add_names(Presets());
  if (option.name == "format") add_names(Formats());
  if (option.name == "kernel" || option.name == "kernels") add_names(Kernels());
  if (option.name == "columns") add_names(SolveColumns());
  return words;
}

bool ValueIsFile(const Option& option) {
  return option.value.find("FILE") != std::string_view::npos || option.value.starts_with("OUT");
}

std::string ShellQuoted(std::string_view text) {
  return Cat("'", absl::StrReplaceAll(ToAbsl(text), {{"'", "'\\''"}, {"\n", " "}}), "'");
}

std::string FishQuoted(std::string_view text) {
  return Cat("'", absl::StrReplaceAll(ToAbsl(text), {{"\\", "\\\\"}, {"'", "\\'"}, {"\n", " "}}),
             "'");
}

std::string BashCase(const Command& command) {
  std::string names = "--help";
  std::string values;
  for (const Option& option : command.options) {
    names += Cat(" --", option.name);
    if (const std::string words = ValueWords(option); !words.empty()) {
      values +=
          Cat("      [[ $previous != --", option.name, " ]] || words=", ShellQuoted(words), "\n");
    }
  }
  return Cat("    ", command.name, ")\n", values, "      [[ $word != -* ]] || words='", names,
             "'\n      ;;\n");
}

std::string ZshSpecification(const Option& option, std::string_view spelling) {
  const std::string help =
      absl::StrReplaceAll(option.help, {{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}});
  std::string text = Cat(spelling, "[", help, "]");
  if (!option.value.empty()) {
    const std::string words = ValueWords(option);
    text += Cat(":", absl::StrReplaceAll(ToAbsl(option.value), {{":", "\\:"}}), ":");
    text += ValueIsFile(option) ? "_files" : words.empty() ? " " : Cat("(", words, ")");
  }
  return Cat(" \\\n        ", ShellQuoted(text));
}

}  // namespace

std::string BashCompletions(std::span<const Command> commands) {
  std::string names = "--help --version";
  std::string cases;
  for (const Command& command : commands) {
    names += Cat(" ", command.name);
    cases += BashCase(command);
  }
  return Cat(
      "_bitmaze() {\n"
      "  local word=$2 previous=$3 words=''\n"
      "  [[ $COMP_CWORD != 1 ]] || words='",
      names, "'\n  [[ $COMP_CWORD == 1 ]] || case ${COMP_WORDS[1]} in\n", cases,
      "  esac\n"
      "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
      "}\n"
      "complete -o default -F _bitmaze bitmaze\n");
}

std::string ZshCompletions(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += Cat("    ", ShellQuoted(Cat(command.name, ":", command.summary)), "\n");
    cases += Cat("    ", command.name, ")\n      _arguments '--help[show the help]'");
    for (const Option& option : command.options) {
      cases += ZshSpecification(option, Cat("--", option.name));
      if (option.letter != 0) cases += ZshSpecification(option, std::string{'-', option.letter});
    }
    cases += command.operands == Command::Operands::kNone ? "" : " '*:file:_files'";
    cases += "\n      ;;\n";
  }
  return Cat("#compdef bitmaze\n\nif (( CURRENT == 2 )); then\n  local -a names=(\n", names,
             "  )\n  _describe command names\nelse\n  shift words\n  (( CURRENT-- ))\n"
             "  case $words[1] in\n",
             cases, "  esac\nfi\n");
}

std::string FishCompletions(std::span<const Command> commands) {
  std::string text;
  for (const Command& command : commands) {
    text += Cat("complete -c bitmaze -f -n __fish_use_subcommand -a ", command.name, " -d ",
                FishQuoted(command.summary), "\n");
    for (const Option& option : command.options) {
      text += Cat("complete -c bitmaze -n '__fish_seen_subcommand_from ", command.name, "' -l ",
                  option.name);
      if (option.letter != 0) text += std::string{' ', '-', 's', ' ', option.letter};
      if (!option.value.empty()) text += ValueIsFile(option) ? " -r" : " -x";
      if (const std::string words = ValueWords(option); !words.empty()) {
        text += Cat(" -a ", FishQuoted(words));
      }
      text += Cat(" -d ", FishQuoted(option.help), "\n");
    }
  }
  return text;
}

}  // namespace bitmaze
