// The door-table queue on the rooms of a lattice, after its dead ends have been filled.
// See search/lattice.h and search/door_search.h.

#include "engine/search/door_search.h"

namespace bitmaze {

Kernel LatticeKernel() {
  return {.name = "lattice",
          .summary = "fills dead ends bit-parallel, then runs the door table on the rooms",
          .accepts_text = "lattices of up to 2^26 rooms",
          .accepts = FitsLatticeTable,
          .scratch_bytes = LatticeScratchBytes,
          .make = []() -> std::unique_ptr<Search> {
            return std::make_unique<DoorSearch>(DoorSearch::Options{.on_lattice = true});
          }};
}

}  // namespace bitmaze
