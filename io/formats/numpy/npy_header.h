#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/numpy/element_type.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

struct NpyHeader {
  ElementType type;
  std::vector<int64_t> shape;  // The product of any of its sides, in bytes, is below 2^62.
  bool fortran_order = false;
  int64_t data_offset = 0;
};

// Throws BadInput.
NpyHeader ReadNpyHeader(Bytes& bytes);

// The header of a C-order array, such as NpyHeaderText("<i4", shape). Up to three axes it always
// has 128 bytes, so it can be written again once the shape is known.
std::string NpyHeaderText(std::string_view descr, std::span<const int64_t> shape);

}  // namespace bitmaze
