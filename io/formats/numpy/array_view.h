#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/formats/numpy/element_type.h"

namespace bitmaze {

// An array in memory, as NumPy describes one. Nothing but its elements is ever read.
struct ArrayView {
  // With the last axis varying fastest and no gaps. `data` may be null, to be set later.
  static ArrayView InCOrder(const char* data, ElementType type, std::vector<int64_t> shape);

  // The element at this position in C order.
  const char* Element(int64_t position) const;

  const char* data = nullptr;
  ElementType type;
  std::vector<int64_t> shape;
  std::vector<int64_t> strides;  // In bytes, of any sign.
};

int64_t ElementCount(std::span<const int64_t> shape);
// As Python prints it: "(5,)", "(5, 900)".
std::string ShapeText(std::span<const int64_t> shape);

}  // namespace bitmaze
