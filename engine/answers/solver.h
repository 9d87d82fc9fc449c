#pragma once

#include <memory>
#include <span>
#include <string>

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
};

// Answers records under any rules. It holds scratch memory, so each thread needs its own.
class Solver {
 public:
  // Throws UsageError for an unknown kernel.
  explicit Solver(const SolveOptions& options);
  ~Solver();

  // Gives every record its result, refused ones too. A limit, or running out of memory, is that
  // record's `limit` status.
  void Solve(std::span<const Record> records, std::span<Result> results, Arena& arena);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace bitmaze
