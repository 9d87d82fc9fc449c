#include "cli/command.h"
#include "io/output/output_file.h"
#include "io/profile/table.h"

namespace bitmaze {

Command KernelsCommand() {
  return {.name = "kernels",
          .rank = 99,
          .summary = "list the search kernels and what each accepts",
          .operands = Command::Operands::kNone,
          .run = [](const Invocation& /*invocation*/) {
            OutputFile out("");
            out.Write(KernelsCsv());
            out.Close();
            return kExitAnswered;
          }};
}

}  // namespace bitmaze
