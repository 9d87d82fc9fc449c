#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/arena.h"
#include "engine/limits.h"
#include "engine/record.h"
#include "engine/result.h"

namespace bitmaze {

struct SolveOptions {
  std::string kernel = "auto";
  Wanted wanted;
  Order order = kDefaultOrder;
  bool verify = false;  // Solve again with the plain queue; a difference makes the row `invalid`.
  Limits limits;
  bool fields_to_goal = false;  // Distances are to the goal, and not from the start.
};

// Why this query has no field of distances; empty if it has one.
std::string_view WhyNoField(const Query& query, bool to_goal);

// Answers records under any rules. It holds scratch memory, so each thread needs its own.
class Solver {
 public:
  // Throws UsageError for an unknown kernel.
  explicit Solver(const SolveOptions& options);
  ~Solver();

  // Gives every record its result, refused ones too. A limit, or running out of memory, is that
  // record's `limit` status.
  //
  // `fields` is empty, or has for each record null or room for UserRows x UserCols distances: the
  // moves from the nearest start, or -1. Such a record is not refused, and WhyNoField allows it.
  void Solve(std::span<const Record> records, std::span<Result> results, Arena& arena,
             std::span<int32_t* const> fields = {});

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace bitmaze
