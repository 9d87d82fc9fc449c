// Runs the pipeline inside another program, which may be interrupted, and may fork.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "engine/pipeline.h"

namespace bitmaze {

struct Interrupted {};

// Serves one call, and is made on the thread that makes the call.
class Watch {
 public:
  // `interrupted` is asked about twenty times a second, and only on this thread.
  void ListenTo(std::function<bool()> interrupted);
  bool can_interrupt() const { return interrupted_ != nullptr; }
  // Paths that the work reads. One may be a silent pipe, whose wait an interrupt must end.
  void AddPaths(const std::vector<std::string>& paths) {
    paths_.insert(paths_.end(), paths.begin(), paths.end());
  }

  // Runs `work` with the options for its pipelines. Unless it has one thread, `checks` often and
  // reads no path, it runs on another thread while this one watches. Throws Interrupted, or what
  // `work` throws.
  void Run(int64_t threads, bool checks, const std::function<void(const PipelineOptions&)>& work);

  // For any thread of the work. Throws Interrupted.
  void Check();

 private:
  std::function<bool()> interrupted_;
  std::vector<std::string> paths_;
  std::atomic<bool> stop_ = false;
  bool on_this_thread_ = false;
  int64_t next_ask_ns_ = 0;
};

}  // namespace bitmaze
