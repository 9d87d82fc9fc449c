#pragma once

#include <optional>

#include "io/formats/archives/archive.h"
#include "io/read/format.h"

namespace bitmaze {

// The mazes of a Neural A* planning dataset, or nothing if the .npz is not one.
std::optional<Opened> OpenNeuralAstar(Archive& npz, const Settings& settings);

}  // namespace bitmaze
