// The rows of the table of kernels for the searches of this folder. MapSearch runs them.
#pragma once

#include <array>

#include "engine/search/kernel.h"

namespace bitmaze {

inline constexpr Kernel kJumpKernel = {.name = "jump",
                                       .summary = "A* between the corners of walls",
                                       .skills = {.four = 0, .octile = kLengthJob | kPathJob}};

inline constexpr Kernel kCornerIndexKernel = {
    .name = "corner-index",
    .summary = "looks a route up in a hierarchy of wall corners",
    .skills = {.four = 0},
    .accepts_text = "a map with many queries; only auto builds the index"};

inline constexpr Kernel kTreeIndexKernel = {
    .name = "tree-index",
    .summary = "looks a route up by the common ancestor of its ends",
    .skills = {.four = 0},
    .accepts_text = "a map without loops and with many queries; only auto builds the index"};

inline constexpr std::array kMapKernels = {kJumpKernel, kCornerIndexKernel, kTreeIndexKernel};

}  // namespace bitmaze
