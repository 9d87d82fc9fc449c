// Runs one kernel on some legs, and compares its answers with another's. The property tests and the
// fuzzer share it.
#pragma once

#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "engine/cat.h"
#include "engine/routes/counts.h"
#include "engine/search/kernel.h"

namespace bitmaze {

inline constexpr int32_t kFence = 0x5a5a5a5a;  // Lies between the fields, and must stay.

// The legs of some mazes, as one kernel has answered them.
class Answered {
 public:
  Answered(const Kernel& kernel, const Question& question, const std::vector<Task>& tasks) {
    int64_t cells = 1;
    for (const Task& task : tasks) cells += question.Wants(kFieldJob) ? task.grid.cells() + 1 : 0;
    fields_.assign(cells, kFence);
    legs.reserve(tasks.size());
    std::vector<Leg*> asked;
    int32_t* field = fields_.data() + 1;
    for (const Task& task : tasks) {
      Leg& leg = legs.emplace_back(Leg{task.grid, task.start, task.goal, FindLattice(task.grid)});
      if (question.Wants(kFieldJob))
        leg.field = std::exchange(field, field + task.grid.cells() + 1);
      if (kernel.accepts(task) && (task.start != task.goal || question.is_exhaustive())) {
        asked.push_back(&leg);
      }
    }
    // The lean budget keeps a sweep from creeping along a long corridor.
    const Budget lean = {.fixed = 1 << 17, .per_64_cells = 1024};
    Meter meter;
    RunKernel(kernel, *kernel.make(), question, asked, arena_, meter, lean);
  }

  std::vector<Leg> legs;

 private:
  Arena arena_;
  std::vector<int32_t> fields_;
};

inline std::string Decimal(Natural number) {
  std::string digits;
  ToDecimal(number, digits);
  return digits;
}

// The first answer in which the legs differ.
inline std::string Difference(const Question& question, const Leg& leg, const Leg& truth) {
  if (leg.length != truth.length) return Cat("length ", leg.length, " for ", truth.length);
  if (question.Wants(kShapeJob) && leg.shape != truth.shape) return "shape";
  if (question.Wants(kFieldJob)) {
    const int64_t cells = leg.grid.cells();
    if (leg.field[-1] != kFence || leg.field[cells] != kFence) return "a store outside the field";
    if (std::memcmp(leg.field, truth.field, cells * sizeof(int32_t)) != 0) return "field";
  }
  if (leg.length <= 0) return "";
  if (question.Wants(kPathJob) &&
      std::memcmp(leg.path.data(), truth.path.data(), leg.length) != 0) {
    return "path";
  }
  if (question.Wants(kCountJob) && Decimal(leg.count) != Decimal(truth.count)) return "count";
  return "";
}

}  // namespace bitmaze
