// The door-table queue on the cells themselves. See search/door_queue.h.

#include "engine/search/door_queue.h"
#include "engine/search/kernel.h"
#include "engine/search/shortcuts.h"

namespace bitmaze {
namespace {

class DoorTableSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    meter.Add({.rounds = 1, .words = grid.stride()});
    if (!WindowAround(grid, from, Moves::kFour, 0).Holds(to)) return kNoRoute;
    planes_.Read(grid, kEveryCell);
    return queue_.Moves(planes_, {.from = {from, from}, .to = {to, to}}, meter);
  }

 private:
  DoorPlanes planes_;
  DoorQueue queue_;
};

}  // namespace

Kernel DoorTableKernel() {
  return {.name = "door-table",
          .summary = "a two-ended queue over one byte of open directions for each cell",
          .accepts_text = "up to 2^26 cells, with rows rounded up to 64",
          .accepts =
              [](const Task& task) {
                return DoorPlaces(task.grid, kEveryCell) <= DoorQueue::kMostPlaces;
              },
          .scratch_bytes = [](const Task& task) { return 88 * task.grid.word_count(); },
          .make = MakeSearch<DoorTableSearch>};
}

}  // namespace bitmaze
