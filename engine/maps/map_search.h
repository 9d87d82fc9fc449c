#pragma once

#include "engine/solver.h"

namespace bitmaze {

// Answers octile records, and records on a shared map once preparing that map pays.
// It holds scratch memory, so each thread needs its own.
class MapSearch {
 public:
  explicit MapSearch(const SolveOptions& /*options*/) {}

  // False leaves the record, which is not refused, to the other searches. Otherwise it sets the
  // status, route, cost, ends, kernel and time, and the path if that is wanted, and does what
  // `verify` asks. Called only for octile or shared records. May throw LimitReached or bad_alloc.
  bool Solve(const Record& /*record*/, Result& /*result*/, Arena& /*arena*/) { return false; }
};

}  // namespace bitmaze
