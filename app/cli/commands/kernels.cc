#include "app/cli/command.h"
#include "app/jobs/profile/table.h"
#include "io/write/output_file.h"

namespace bitmaze {

Command KernelsCommand() {
  return {.name = "kernels",
          .rank = 99,
          .summary = "list the search kernels with the jobs that each has",
          .operands = Command::Operands::kNone,
          .run = [](const Invocation& /*invocation*/) {
            WriteWholeFile("-", KernelsCsv());
            return kExitAnswered;
          }};
}

}  // namespace bitmaze
