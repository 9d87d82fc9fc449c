#pragma once

#include <memory>

#include "engine/answers/solver.h"

namespace bitmaze {

// Answers octile records, and records on a shared map, which it prepares once that pays.
// It holds scratch memory, so each thread needs its own.
class MapSearch {
 public:
  explicit MapSearch(const SolveOptions& options);
  ~MapSearch();

  // False leaves the record to the other searches. Otherwise it sets the status, route, cost, ends,
  // kernel and time, and the path if that is wanted. Called only for
  // octile or shared records that have a start and are neither refused nor blocked. May throw
  // LimitReached or bad_alloc.
  bool Solve(const Record& record, Result& result, Arena& arena);

 private:
  class Impl;
  SolveOptions options_;
  std::unique_ptr<Impl> impl_;  // Made on first use.
};

}  // namespace bitmaze
