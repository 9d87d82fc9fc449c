#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/search/kernel.h"

namespace bitmaze {

// Runs a kernel by name. A task that the kernel does not accept, or gives up on, goes to another,
// so every task gets an outcome. It holds scratch memory, so each thread needs its own.
class KernelRunner {
 public:
  // Throws UsageError for an unknown name.
  explicit KernelRunner(std::string_view kernel);
  ~KernelRunner();

  void Solve(std::span<const Task> tasks, std::span<Outcome> outcomes);
  // Afterwards a leg's length is kGaveUp only if it has met a limit.
  void Answer(const Question& question, Legs legs, Arena& arena);

  // Of the kernel that was asked for or, for `auto`, of one that does everything.
  std::string_view name() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace bitmaze
