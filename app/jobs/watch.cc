#include "app/jobs/watch.h"

#include <pthread.h>

#include <chrono>
#include <future>

#include "engine/clock.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {
namespace {

constexpr int64_t kAskEveryNs = 50'000'000;

// A fork leaves the other threads behind, perhaps with oneTBB's locks held. A pipeline of one
// thread does not use oneTBB, so that is what such a child gets.
std::atomic<bool> pool_started = false;
std::atomic<bool> pool_lost = false;
[[maybe_unused]] const int fork_handler =
    pthread_atfork(nullptr, nullptr, [] { pool_lost = pool_started.load(); });

int SafeThreads(int64_t asked) {
  if (asked == 1 || pool_lost) return 1;
  pool_started = true;
  return static_cast<int>(asked);
}

}  // namespace

void Watch::ListenTo(std::function<bool()> interrupted) {
  interrupted_ = std::move(interrupted);
  next_ask_ns_ = NowNs() + kAskEveryNs;
}

void Watch::Run(int64_t threads, bool checks,
                const std::function<void(const PipelineOptions&)>& work) {
  const PipelineOptions options = {.threads = SafeThreads(threads), .stop = &stop_};
  if (!interrupted_) return work(options);
  on_this_thread_ = checks && options.threads == 1 && paths_.empty();
  if (on_this_thread_) return work(options);
  std::future<void> done = std::async(std::launch::async, work, options);
  while (done.wait_for(std::chrono::nanoseconds(kAskEveryNs)) != std::future_status::ready) {
    if (!interrupted_()) continue;
    stop_ = true;
    const PipeInterruption pipes(paths_);
    done.wait();
    throw Interrupted();
  }
  done.get();
}

void Watch::Check() {
  if (on_this_thread_ && !stop_ && NowNs() > next_ask_ns_) {
    stop_ = interrupted_();
    next_ask_ns_ = NowNs() + kAskEveryNs;
  }
  if (stop_) throw Interrupted();
}

}  // namespace bitmaze
