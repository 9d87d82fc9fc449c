#include "app/cli/command.h"

#include <algorithm>

namespace bitmaze {

#define BITMAZE_ENTRY(make) Command make();
#include "commands.inc"
#undef BITMAZE_ENTRY

std::vector<Command> Commands() {
  std::vector<Command> commands;
#define BITMAZE_ENTRY(make) commands.push_back(make());
#include "commands.inc"
#undef BITMAZE_ENTRY
  std::stable_sort(commands.begin(), commands.end(),
                   [](const Command& a, const Command& b) { return a.rank < b.rank; });
  return commands;
}

}  // namespace bitmaze
