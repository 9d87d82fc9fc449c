// What the commands that turn mazes into rows have in common: the output files, checkpoints,
// interrupts, progress, the summary and the exit code.
#pragma once

#include <memory>

#include "app/cli/command.h"
#include "app/jobs/row_job.h"

namespace bitmaze {

// Adds the options of `job` and those of every run to the command's own, and makes it run the job.
Command RowCommand(Command command, std::shared_ptr<RowJob> job);

}  // namespace bitmaze
