// Spells the rows of an Arrow batch as JSON Lines, straight from its buffers.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/text_buffer.h"

namespace bitmaze {

// These two have the layout that the Arrow C data interface lays down.
struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  int64_t flags;
  int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  int64_t length;
  int64_t null_count;
  int64_t offset;
  int64_t n_buffers;
  int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

// Appends values of one array as JSON. It views the array, which must be valid.
class ArrowSpeller {
 public:
  // Takes nulls, truth values, integers, floats, strings, bytes, and lists, structs, maps and
  // dictionaries of those. A byte becomes the character of its number, and NaN becomes null.
  // Throws BadInput for any other type.
  static std::unique_ptr<ArrowSpeller> Of(const ArrowSchema& schema, const ArrowArray& array);

  virtual ~ArrowSpeller() = default;

  virtual void Append(int64_t index, TextBuffer& out) const = 0;
  // The values from `first` up to `end`, each with a comma after it.
  virtual void AppendItems(int64_t first, int64_t end, TextBuffer& out) const = 0;
};

}  // namespace bitmaze
