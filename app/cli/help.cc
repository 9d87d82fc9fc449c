#include "app/cli/help.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr std::string_view kProgramClosing = R"(
Examples:
  bitmaze solve mazes.txt
  bitmaze solve dataset/ --columns +path,shortest_paths -o labels.csv
  bitmaze check mazes.jsonl --answers predictions.txt
  bitmaze generate wilson --size 31x31 --count 1000 | bitmaze solve -

Exit codes: 0 every maze was answered; 1 some row is invalid or limit, or some
verdict is not optimal; 2 bad usage, or a file cannot be opened or written.
BITMAZE_SIMD=avx2 caps the vector instructions.

`bitmaze COMMAND --help` lists a command's options.
)";

// A term, and its explanation wrapped in a column beside it.
std::string HelpEntry(std::string_view term, std::string_view explanation, size_t indent) {
  constexpr size_t kWidth = 80;
  std::string text;
  std::string line = Cat("  ", term, " ");
  for (const auto word : absl::StrSplit(ToAbsl(explanation), ' ', absl::SkipEmpty())) {
    const bool term_is_long = text.empty() && line.back() == ' ' && line.size() >= indent;
    if (term_is_long || (line.size() > indent && line.size() + 1 + word.size() > kWidth)) {
      text += Cat(absl::StripTrailingAsciiWhitespace(line), "\n");
      line.clear();
    }
    line.resize(std::max(line.size() + 1, indent), ' ');
    absl::StrAppend(&line, word);
  }
  return Cat(text, line, "\n");
}

size_t EditDistance(std::string_view one, std::string_view other) {
  std::vector<size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : one) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == other[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

// As --unsolvable does --solvable.
bool Negates(std::string_view word, std::string_view other) {
  if (!word.starts_with("--") || !other.starts_with("--")) return false;
  return std::ranges::any_of(std::array{"--un", "--in", "--no", "--no-"}, [&](const char* prefix) {
    return word == Cat(prefix, other.substr(2));
  });
}

}  // namespace

std::string ProgramHelp(std::span<const Command> commands) {
  constexpr size_t kIndent = 13;
  std::string text =
      "bitmaze solves grid mazes in bulk.\n\nUsage: bitmaze COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) {
    if (command.rank >= 0) text += HelpEntry(command.name, command.summary, kIndent);
  }
  return Cat(text, "\nOptions:\n", HelpEntry("--help", "print this help", kIndent),
             HelpEntry("--version", "print the version and the SIMD target", kIndent),
             kProgramClosing);
}

std::string CommandHelp(const Command& command) {
  constexpr size_t kIndent = 26;
  std::string text = Cat("bitmaze ", command.name, ": ", command.summary, "\n\nUsage: bitmaze ",
                         command.name, command.options.empty() ? "" : " [OPTIONS]");
  if (command.operands != Command::Operands::kNone) {
    const bool several = command.operands == Command::Operands::kOneOrMore;
    text += Cat(" ", command.operand_name, several ? "...\n\n" : "\n\n",
                HelpEntry(command.operand_name, command.operand_help, kIndent));
  } else {
    text += '\n';
  }
  text += "\nOptions:\n";
  for (const Option& option : command.options) {
    const std::string letter =
        option.letter == 0 ? "" : Cat("-", std::string_view(&option.letter, 1), ", ");
    text += HelpEntry(Cat(letter, "--", option.name, option.value.empty() ? "" : " ", option.value),
                      option.help, kIndent);
  }
  text += HelpEntry("-h, --help", "print this help", kIndent);
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const auto line : absl::StrSplit(ToAbsl(command.examples), '\n', absl::SkipEmpty())) {
    text += Cat("  ", absl::StripLeadingAsciiWhitespace(line), "\n");
  }
  return text;
}

std::string Suggestion(std::string_view word, std::span<const std::string> names) {
  size_t least = 3;
  std::string text;
  for (const std::string& name : names) {
    const size_t distance = EditDistance(word, name);
    if (distance >= least || Negates(word, name) || Negates(name, word)) continue;
    least = distance;
    text = Cat("; did you mean ", name, "?");
  }
  return text;
}

}  // namespace bitmaze
