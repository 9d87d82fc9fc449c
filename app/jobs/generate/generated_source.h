#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "app/jobs/generate/plan.h"

namespace bitmaze {

// A plan's mazes, as records for the pipeline.
//
// Maze n is the first of its own attempts that passes the filters and, under --unique, is none of
// the mazes before it. Load makes the mazes side by side, as if none were a repeat. Settle sees
// them in order and makes each repeat again, so the threads decide nothing.
class GeneratedSource : public RangeSource {
 public:
  // Both outlive it. Throws UsageError for a recipe that makes no sense.
  GeneratedSource(const DatasetPlan& plan, Watch& watch);
  ~GeneratedSource() override;

  // Reads the spec's inputs, and makes none of those mazes. Throws UsageError if one cannot be
  // read.
  void Exclude(JobSpec& spec);

  // These two throw UsageError if a filter cannot be met.
  void Load(Batch& batch) override;
  bool Settle(Batch& batch) override;

  // For any thread.
  int64_t made() const { return made_; }
  // A thread has a few mazes in flight, so huge mazes get fewer threads than were asked for.
  int ThreadsWithinMemory(int64_t asked) const;

 private:
  struct Maker;
  struct State;

  Record Make(Maker& maker, int64_t index, Arena& arena, const Novelty& novelty);

  const DatasetPlan& plan_;
  Watch& watch_;
  std::unique_ptr<State> state_;
  std::atomic<int64_t> made_ = 0;
  std::atomic<int64_t> failed_at_ = INT64_MAX;  // No maze after this one is needed.
};

}  // namespace bitmaze
