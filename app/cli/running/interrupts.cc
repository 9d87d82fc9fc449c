#include "app/cli/running/interrupts.h"

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>

#include "engine/clock.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {
namespace {

std::atomic<bool> stop_flag = false;
std::atomic<int> caught_signal = 0;
std::atomic<int64_t> caught_at_ns = 0;

void RaiseUncaught(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

// Signals often come in pairs, as from `timeout`: one for the process and one for its group.
void OnInterrupt(int number) {
  constexpr int64_t kPairNs = 1'000'000'000;
  const int64_t now = NowNs();
  if (int64_t first = 0; caught_at_ns.compare_exchange_strong(first, now)) {
    caught_signal = number;
    stop_flag = true;
    StopWaitingForPipes();
  } else if (now - first > kPairNs) {
    RaiseUncaught(number);
  }
}

}  // namespace

void CatchInterrupts() {
  struct sigaction action = {};
  action.sa_handler = OnInterrupt;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // A shell tells a script's background jobs to ignore Ctrl-C.
    struct sigaction inherited = {};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

std::atomic<bool>& StopFlag() { return stop_flag; }

bool WasInterrupted() { return caught_signal != 0; }

void DieOfInterrupt() {
  RaiseUncaught(caught_signal);
  std::_Exit(128 + caught_signal);  // A container's first process cannot signal itself.
}

}  // namespace bitmaze
