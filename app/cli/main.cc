#include <fcntl.h>
#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <new>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.h"
#include "app/cli/help.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/search/simd.h"
#include "io/read/messages.h"
#include "io/write/output_file.h"

namespace bitmaze {
namespace {

using Words = std::vector<std::string>;

int PrintAndSucceed(std::string_view text) {
  WriteWholeFile("-", text);
  return kExitAnswered;
}

// Operands are what the options leave over. As a list of CLI11's, a file named [a] would be `a`.
Words OperandsAmong(const Words& leftovers, const Command& command) {
  Words operands;
  bool options_ended = false;
  for (const std::string& word : leftovers) {
    if (options_ended || word.size() < 2 || word[0] != '-') {
      operands.push_back(word);
    } else if (word == "--") {
      options_ended = true;
    } else {
      Words names;
      for (const Option& option : command.options) names.push_back(Cat("--", option.name));
      const std::string name = word.substr(0, word.find('='));
      throw UsageError(Cat(command.name, " has no option ", name, Suggestion(name, names)));
    }
  }
  const size_t least = command.operands == Command::Operands::kNone ? 0 : 1;
  if (operands.size() < least) {
    throw UsageError(
        Cat(command.name, " needs ", command.operand_name, ": ", command.operand_help));
  }
  if (command.operands != Command::Operands::kOneOrMore && operands.size() > least) {
    throw UsageError(Cat(command.name, " did not expect '", operands[least], "'"));
  }
  return operands;
}

// CLI11 would read `--name=` as `--name`, and take the next word for its value. An unset shell
// variable would then turn an input into an output.
void RefuseEmptyValues(const Words& words, const Command& command) {
  for (const std::string& word : words) {
    if (word == "--") return;
    if (!word.ends_with('=')) continue;
    for (const Option& option : command.options) {
      if (word == Cat("--", option.name, "=")) {
        throw UsageError(Cat("--", option.name, ": the value is empty"));
      }
    }
  }
}

// Nothing if help is asked for. Only this command's parser is built, since start-up time counts.
std::optional<Invocation> ParseInvocation(const Command& command, Words words) {
  RefuseEmptyValues(words, command);
  CLI::App app;
  app.allow_extras();
  std::vector<const CLI::Option*> parsed;
  for (const Option& option : command.options) {
    std::string names = Cat("--", option.name);
    if (option.letter != 0) names += {',', '-', option.letter};
    parsed.push_back(option.value.empty() ? app.add_flag(names)->disable_flag_override()
                                          : app.add_option(names)->take_all());
  }
  try {
    std::reverse(words.begin(), words.end());
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  Invocation invocation = {.operands = OperandsAmong(app.remaining(), command)};
  for (size_t i = 0; i < parsed.size(); ++i) {
    const Option& option = command.options[i];
    for (const std::string& value : parsed[i]->results()) {
      invocation.values.emplace_back(option.name, option.value.empty() ? "" : value);
    }
  }
  return invocation;
}

const Command& FindCommand(const std::vector<Command>& commands, const std::string& name) {
  Words names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    if (command.rank >= 0) names.emplace_back(command.name);
  }
  const std::string hint = Suggestion(name, names);
  throw UsageError(
      Cat("'", name, "' is not a command",
          hint.empty() ? "; the command comes first, as in: bitmaze solve FILE" : hint));
}

// Sets `topic` to what a usage error should point to for help.
int Dispatch(const Words& words, std::string& topic) {
  if (const char* cap = std::getenv("BITMAZE_SIMD"); cap != nullptr && *cap != 0) CapSimd(cap);
  const std::vector<Command> commands = Commands();
  if (words.empty()) {
    Tell(ProgramHelp(commands));
    return kExitTrouble;
  }
  const std::string& first = words.front();
  if (first == "--version") {
    return PrintAndSucceed(Cat("bitmaze " BITMAZE_VERSION " (", SimdTarget(), ")\n"));
  }
  if (first == "--help" || first == "-h" || first == "help") {
    return PrintAndSucceed(words.size() == 1 ? ProgramHelp(commands)
                                             : CommandHelp(FindCommand(commands, words[1])));
  }
  const Command& command = FindCommand(commands, first);
  topic = Cat("bitmaze ", command.name);
  const auto invocation = ParseInvocation(command, {words.begin() + 1, words.end()});
  if (!invocation) return PrintAndSucceed(CommandHelp(command));
  ApplyOptions(command.options, invocation->values);
  return command.run(*invocation);
}

// A file opened later would take a closed stream's number, and get what is meant for that stream.
// Each stand-in is open the wrong way round, so using it still fails.
void FillClosedStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int RunProgram(const Words& words) {
  FillClosedStreams();
  // A write then fails with an error, which can be reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::string topic = "bitmaze";
  try {
    return Dispatch(words, topic);
  } catch (const PipeClosed&) {
    return kExitAnswered;
  } catch (const UsageError& error) {
    Tell(Cat("bitmaze: ", Printable(error.what()), "\nSee `", topic, " --help`.\n"));
  } catch (const std::bad_alloc&) {
    Tell("bitmaze: out of memory\n");
  } catch (const std::exception& error) {
    Tell(Cat("bitmaze: ", Printable(error.what()), "\n"));
  }
  return kExitTrouble;
}

}  // namespace
}  // namespace bitmaze

int main(int argc, char** argv) {
  return bitmaze::RunProgram({argv + std::min(argc, 1), argv + argc});
}
