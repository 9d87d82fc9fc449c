// The choice that `auto` makes for all but a four-move length.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/search/kernel.h"

namespace bitmaze {

// Each leg goes to the kernel that seems to suit it. One that gives up hands it on to a kernel that
// takes linear time, so a wrong guess costs time and never an answer.
class JobRouter {
 public:
  // In the order in which they run; a leg is only ever handed on to a later one.
  enum Choice : uint8_t {
    kDirect,
    kLanes,
    kLevels,
    kMonotone,
    kWavefront,
    kChessboard,
    kCones,
    kCorridors,
    kRoomQueue,
    kBytes,
    kPlanes,
    kChoices
  };

  JobRouter();

  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter);

 private:
  std::array<const Kernel*, kChoices> kernels_{};
  std::array<std::unique_ptr<Search>, kChoices> searches_;
  std::array<std::vector<Leg*>, kChoices> lists_;
};

}  // namespace bitmaze
