// The lattice kernel with several mazes in one queue, so that their corridors hide each other's
// latency. See search/door_search.h.

#include "engine/search/door_search.h"

namespace bitmaze {

Kernel InterleavedKernel() {
  return {.name = "interleaved",
          .summary = "the lattice kernel, with up to 16 mazes in one queue",
          .accepts_text = "lattices of up to 2^26 rooms",
          .accepts = FitsLatticeTable,
          .scratch_bytes = LatticeScratchBytes,
          .group_cells = [](const Task&) { return int64_t{1} << 22; },
          .make = []() -> std::unique_ptr<Search> {
            return std::make_unique<DoorSearch>(
                DoorSearch::Options{.on_lattice = true, .most_legs = 16});
          }};
}

}  // namespace bitmaze
