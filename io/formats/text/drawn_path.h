#pragma once

#include <string_view>

namespace bitmaze {

// Whether these first lines are a maze as maze-dataset prints it with its solution: a lattice of
// '#' and spaces in which every X lies on an unbranched line.
bool HasDrawnPath(std::string_view head);

}  // namespace bitmaze
