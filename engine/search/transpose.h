#pragma once

#include <cstdint>

#include "engine/search/scratch.h"
#include "engine/search/task.h"

namespace bitmaze {

inline constexpr int64_t kWidestToTranspose = 64;

// The same task with rows for columns, in `scratch`. A tall, narrow grid then fills its words.
Task Transposed(const Task& task, Scratch<uint64_t>& scratch);

}  // namespace bitmaze
