// The door-table queue on the cells themselves. See search/door_search.h.

#include "engine/search/door_search.h"

namespace bitmaze {

Kernel DoorTableKernel() {
  return {.name = "door-table",
          .summary = "a two-ended queue over one byte of open directions for each cell",
          .accepts_text = "up to 2^26 cells, with rows rounded up to 64",
          .accepts =
              [](const Task& task) {
                return DoorTableBytes(task.grid, kEveryCell) <= DoorSearch::kLargestTable;
              },
          .scratch_bytes = [](const Task& task) { return 88 * task.grid.word_count(); },
          .make = []() -> std::unique_ptr<Search> {
            return std::make_unique<DoorSearch>(DoorSearch::Options{});
          }};
}

}  // namespace bitmaze
