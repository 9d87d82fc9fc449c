#include "engine/grading/grade.h"

#include "engine/cat.h"

namespace bitmaze {

std::string CellText(Cell user_cell) { return Cat("(", user_cell.row, ", ", user_cell.col, ")"); }

std::string CountOf(int64_t count, std::string_view noun) {
  return Cat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace bitmaze
