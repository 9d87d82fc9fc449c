// The queue of search/byte_queue.h, as the linear fallback for diagonals and breaks among cells.

#include "engine/search/byte_queue.h"

namespace bitmaze {

Kernel BytesKernel() {
  Kernel kernel = BranchlessKernel();
  kernel.name = "bytes";
  kernel.summary = "the baseline's queue, with branches where the frontier is a corridor";
  kernel.make = [] { return MakeByteQueue(/*branches_in_corridors=*/true); };
  return kernel;
}

}  // namespace bitmaze
