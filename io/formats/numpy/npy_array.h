#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "io/formats/numpy/element_type.h"
#include "io/read/bytes/bytes.h"

namespace bitmaze {

// The elements of a .npy file, in C order whatever order the file has.
struct NpyArray {
  ElementType type;
  std::vector<int64_t> shape;
  std::shared_ptr<Bytes> bytes;  // May be a window on a stream, and may be cut short.
  int64_t offset = 0;            // Of the first element in `bytes`.
};

// `file` is not compressed. Throws BadInput.
NpyArray OpenNpy(std::shared_ptr<Bytes> file);

}  // namespace bitmaze
