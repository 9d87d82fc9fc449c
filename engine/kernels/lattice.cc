// The door-table queue on the rooms of a lattice, after its dead ends have been filled.
// See search/lattice.h and search/door_queue.h.

#include "engine/search/door_queue.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

class LatticeSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    const Lattice lattice = FindLattice(grid);
    const std::optional<RoomLeg> leg = ToRooms(grid, lattice, from, to);
    if (!leg) return kNoRoute;
    planes_.Read(grid, lattice);
    planes_.FillDeadEnds(*leg, DoorQueue::kCosts, meter);
    return leg->Length(queue_.Moves(planes_, *leg, meter));
  }

 private:
  DoorPlanes planes_;
  DoorQueue queue_;
};

}  // namespace

Kernel LatticeKernel() {
  return {.name = "lattice",
          .summary = "fills dead ends bit-parallel, then runs the door table on the rooms",
          .accepts_text = "lattices of up to 2^26 rooms",
          .accepts =
              [](const Task& task) {
                const Lattice lattice = FindLattice(task.grid);
                return lattice.shift == 1 &&
                       DoorPlaces(task.grid, lattice) <= DoorQueue::kMostPlaces;
              },
          .scratch_bytes = [](const Task& task) { return 26 * task.grid.word_count(); },
          .make = MakeSearch<LatticeSearch>};
}

}  // namespace bitmaze
