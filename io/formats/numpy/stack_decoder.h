#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/formats/numpy/array_layout.h"
#include "io/formats/numpy/npy_array.h"
#include "io/read/format.h"

namespace bitmaze {

// Decides what a file's array is, without passing any of its bytes.
ArrayLayout LayoutOfFile(const NpyArray& array, const Settings& settings);

// Reads a stack of mazes in C order. In a joined stream, each is followed by more bytes of its own.
class StackDecoder : public Decoder {
 public:
  // The records begin at `first_offset`. Throws LimitReached.
  StackDecoder(const NpyArray& array, ArrayLayout layout, Settings settings, int64_t first_offset,
               int64_t extra_bytes = 0);

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* scratch) const final;
  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const final;

 protected:
  virtual void ReadExtra(int64_t /*index*/, const char* /*extra*/,
                         RecordBuilder& /*builder*/) const {}

  const ArrayLayout& layout() const { return layout_; }

 private:
  void ReadWhole(int64_t index, Cursor& cursor, RecordBuilder& builder) const;
  void ReadInPieces(int64_t index, Cursor& cursor, RecordBuilder& builder) const;
  [[noreturn]] void CutShort(int64_t index) const;

  ArrayLayout layout_;
  Settings settings_;
  MazeView maze_;  // Without data.
  int64_t first_offset_;
  int64_t maze_bytes_;
  int64_t record_bytes_;
  bool in_pieces_;
};

}  // namespace bitmaze
