#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace bitmaze {

// About `size` bytes of text mazes, in stretches of different habits: tiny and large, titled, under
// size lines, separated by spaces alone, and broken. They defeat a guess at where a maze starts.
std::string AwkwardText(uint32_t seed, size_t size);

}  // namespace bitmaze
