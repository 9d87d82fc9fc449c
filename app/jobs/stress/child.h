// Runs somebody's program, and leaves nothing of it behind.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bitmaze {

struct ChildLimits {
  double seconds = 2;
  size_t output_bytes = size_t{1} << 20;
  const std::atomic<bool>* stop = nullptr;  // Once it is set, the time is up.
};

struct ChildRun {
  enum class End : uint8_t { kExit, kSignal, kTimeout, kTooMuchOutput };

  End end = End::kExit;
  int code = 0;  // The exit code, or the signal.
  std::string out;
  std::string err;  // Its last few lines.
};

// Starts `command` directly, in a process group of its own, and gives it `input` on stdin. At the
// end that group is killed and, on Linux, so is every other descendant of the program. SIGPIPE
// must be ignored. Throws FileError if the program cannot be started.
ChildRun RunChild(const std::vector<std::string>& command, std::string_view input,
                  const ChildLimits& limits);

}  // namespace bitmaze
