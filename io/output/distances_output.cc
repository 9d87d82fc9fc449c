#include "engine/errors.h"
#include "io/output/side_output.h"

namespace bitmaze {

std::unique_ptr<SideOutput> NewDistancesOutput(bool /*to_goal*/) {
  throw UsageError("--distances is not available");
}

}  // namespace bitmaze
