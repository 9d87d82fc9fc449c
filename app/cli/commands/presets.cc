#include "io/read/presets.h"

#include <string>

#include "app/cli/command.h"
#include "engine/cat.h"
#include "io/write/output_file.h"

namespace bitmaze {
namespace {

// As one would type them in a shell.
std::string TypedOptions(const OptionValues& values) {
  std::string text;
  for (const auto& [name, value] : values) {
    const char* const quote = value.find_first_of("# ") == std::string::npos ? "" : "'";
    text += Cat(" --", name, value.empty() ? "" : " ", quote, value, quote);
  }
  return text;
}

int ListPresets(const Invocation& /*invocation*/) {
  std::string text;
  for (const Preset& preset : Presets()) {
    text += Cat(preset.name, ": ", preset.summary, "\n ", TypedOptions(preset.values), "\n");
  }
  WriteWholeFile("-", text);
  return kExitAnswered;
}

}  // namespace

Command PresetsCommand() {
  return {.name = "presets",
          .rank = 100,
          .summary = "list the presets, with the options that each sets",
          .operands = Command::Operands::kNone,
          .run = ListPresets};
}

}  // namespace bitmaze
