// Runs the pipeline inside another program, which may be interrupted, and may fork.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <utility>

#include "engine/pipeline.h"

namespace bitmaze {

struct Interrupted {};

// Serves one call, and is made on the thread that makes the call.
class Watch {
 public:
  // `interrupted` is asked about twenty times a second, and only on this thread.
  void ListenTo(std::function<bool()> interrupted);
  bool can_interrupt() const { return interrupted_ != nullptr; }

  // Runs `work` with the options for its pipelines. Unless it has one thread and `checks` often,
  // it runs on another thread while this one watches. Throws Interrupted, or what `work` throws.
  void Run(int64_t threads, bool checks, const std::function<void(const PipelineOptions&)>& work);

  // For any thread of the work. Throws Interrupted.
  void Check();

 private:
  std::function<bool()> interrupted_;
  std::atomic<bool> stop_ = false;
  bool on_this_thread_ = false;
  int64_t next_ask_ns_ = 0;
};

}  // namespace bitmaze
