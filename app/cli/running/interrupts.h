// SIGINT, SIGTERM and SIGHUP ask the run to stop. Another one, a second or more later, kills it.
#pragma once

#include <atomic>

namespace bitmaze {

void CatchInterrupts();

// Set by the first interrupt, or by whatever else must stop the run.
std::atomic<bool>& StopFlag();
bool WasInterrupted();

// Ends the process by the signal that it caught, so that a shell's loop stops as well.
[[noreturn]] void DieOfInterrupt();

}  // namespace bitmaze
