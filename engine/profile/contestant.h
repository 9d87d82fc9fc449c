// A kernel as the profiler runs it: by itself, with no fallback, on one job under one set of rules.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/profile/hardware_counters.h"
#include "engine/record.h"
#include "engine/search/kernel.h"

namespace bitmaze {

// What all kernels of a profile are asked.
struct Contest {
  // Whether the maze is under these rules, and can be put to a kernel as it is.
  bool Takes(const Record& maze) const;
  bool IsSkillOf(const Kernel& kernel) const;
  // These rules are served by other searches than a kernel's own, which count no work.
  bool needs_solver() const { return keys || question.moves == Moves::kOctile; }

  Question question;
  bool keys = false;
};

struct TimedAnswer {
  int64_t length = kGaveUp;  // Or kNoRoute, or kOutOfMemory for any limit.
  uint64_t digest = 0;       // Of the rest of the answer.
  int64_t time_ns = 0;
};

class Contestant {
 public:
  // Both references outlive it. `search` is the kernel's; it is null if the contest needs the
  // Solver.
  static std::unique_ptr<Contestant> Of(const Kernel& kernel, std::unique_ptr<Search> search,
                                        const Contest& contest, const HardwareCounters& counters);
  virtual ~Contestant() = default;

  // It accepts every maze. A length stays kGaveUp once the meter's time is up.
  virtual void Run(std::span<const Record> mazes, std::span<TimedAnswer> answers, Meter& meter) = 0;
  virtual bool Accepts(const Record& maze) = 0;

  // Within the searches, since this was last called. Empty if any count was not to be had.
  virtual std::optional<HardwareCounters::Counts> TakeCounts() = 0;
};

}  // namespace bitmaze
