// From the elements of one maze to the grid and the marks of the builder's current record. A value
// that the layout does not explain fails that record.
#pragma once

#include <cstdint>

#include "io/formats/images/pixels.h"
#include "io/formats/numpy/array_layout.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// Call it between the builder's Begin and Finish, with a view from MazeAt.
void DecodeMaze(const ArrayLayout& layout, const MazeView& maze, RecordBuilder& builder);

// The part of DecodeMaze for ArrayLayout::Kind::kLinks, which needs no layout.
void DecodeLinks(const MazeView& maze, RecordBuilder& builder);

// Takes a maze of ArrayLayout::Kind::kValues in pieces, so that it need never be whole in memory.
class ValueRows {
 public:
  ValueRows(const ArrayLayout& layout, ElementType type, RecordBuilder& builder);

  // The next cells in reading order; they may begin and end anywhere in a row.
  void Add(const char* first, int64_t stride, int64_t count);

 private:
  bool Resolve(const char* element, int64_t position);
  void CheckMazeHardEnds();
  void Deposit(const uint64_t* bits, int64_t count);

  const ArrayLayout& layout_;
  ElementType type_;
  RecordBuilder& builder_;
  Marks marks_;
  uint64_t* word_;  // The one that holds the next cell.
  int64_t col_ = 0;
  int64_t position_ = 0;
};

}  // namespace bitmaze
