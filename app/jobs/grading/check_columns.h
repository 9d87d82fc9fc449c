#pragma once

#include <span>

#include "app/jobs/grading/answer_grader.h"
#include "io/write/columns.h"

namespace bitmaze {

struct CheckRow {
  const Record& record;
  const Result& truth;
  const Graded& graded;
  int64_t sample;
  Unit unit;
  std::array<TextBuffer, 2>& scratch;  // Room for `submitted` and `score`.
};

std::span<const Column<CheckRow>> CheckColumns();

}  // namespace bitmaze
