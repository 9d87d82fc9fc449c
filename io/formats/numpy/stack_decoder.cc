#include "io/formats/numpy/stack_decoder.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/numpy/array_maze.h"
#include "io/formats/numpy/joined_arrays.h"

namespace bitmaze {
namespace {

constexpr int64_t kPieceBytes = 64 << 10;

}  // namespace

ArrayLayout LayoutOfFile(const NpyArray& array, const Settings& settings) {
  const int64_t size = array.type.size;
  // A picture past this limit is refused later, whatever the sample shows.
  const int64_t wanted =
      std::min(SampleSize(array.shape), std::max(settings.limits.record_bytes / size, kPieceBytes));
  std::string sample;
  try {
    for (size_t got = 1; got > 0 && std::ssize(sample) < wanted * size;) {
      const size_t filled = sample.size();
      std::string piece(std::min<int64_t>(wanted * size - std::ssize(sample), kPieceBytes), '\0');
      got = array.bytes->ReadSome(array.offset + static_cast<int64_t>(filled), piece.data(),
                                  piece.size());
      sample.append(piece, 0, got);
    }
  } catch (const BadInput&) {
    // The decoder meets the damage again, after the mazes before it.
    if (sample.empty()) throw;
  }
  ArrayLayout layout = DecideLayout(ArrayView::InCOrder(sample.data(), array.type, array.shape),
                                    settings, std::ssize(sample) / size);
  if (sample.empty() && layout.count > 0)
    throw BadInput("the array is cut short, after its header");
  return layout;
}

StackDecoder::StackDecoder(const NpyArray& array, ArrayLayout layout, Settings settings,
                           int64_t first_offset, int64_t extra_bytes)
    : layout_(std::move(layout)),
      settings_(std::move(settings)),
      maze_(MazeAt(ArrayView::InCOrder(nullptr, array.type, array.shape), layout_, 0)),
      first_offset_(first_offset),
      maze_bytes_(ElementCount(std::span(array.shape).subspan(layout_.maze_axis + 1)) *
                  array.type.size),
      record_bytes_(maze_bytes_ + extra_bytes),
      in_pieces_(layout_.kind == ArrayLayout::Kind::kValues && extra_bytes == 0 &&
                 maze_bytes_ > kPieceBytes) {
  if (!in_pieces_) CheckWholeRecord(record_bytes_, settings_);
}

void StackDecoder::Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const {
  const int64_t index = (cursor.offset() - first_offset_) / record_bytes_;
  if (index >= layout_.count) {
    throw BadInput("more bytes follow the array; save one array to a file, or several to a .npz");
  }
  builder.Begin(settings_, 0);
  if (in_pieces_) {
    ReadInPieces(index, cursor, builder);
  } else {
    ReadWhole(index, cursor, builder);
  }
  builder.Finish();
  if (index + 1 < layout_.count && cursor.AtEnd()) CutShort(index + 1);
}

void StackDecoder::ReadWhole(int64_t index, Cursor& cursor, RecordBuilder& builder) const {
  const std::string_view bytes = cursor.Peek(record_bytes_);
  if (std::ssize(bytes) < record_bytes_) CutShort(index);
  MazeView maze = maze_;
  maze.data = bytes.data();
  DecodeMaze(layout_, maze, builder);
  if (record_bytes_ > maze_bytes_ && !builder.failed()) {
    ReadExtra(index, bytes.data() + maze_bytes_, builder);
  }
  cursor.Skip(record_bytes_);
}

void StackDecoder::ReadInPieces(int64_t index, Cursor& cursor, RecordBuilder& builder) const {
  ValueRows rows(layout_, maze_.type, builder);
  for (int64_t left = maze_bytes_; left > 0; left -= kPieceBytes) {
    const int64_t size = std::min(left, kPieceBytes);
    const std::string_view bytes = cursor.Peek(size);
    if (std::ssize(bytes) < size) CutShort(index);
    rows.Add(bytes.data(), maze_.type.size, size / maze_.type.size);
    cursor.Skip(size);
  }
}

void StackDecoder::CutShort(int64_t index) const {
  throw BadInput(
      Cat("the array is cut short: it has ", index, " of its ", layout_.count, " mazes"));
}

std::optional<int64_t> StackDecoder::GuessStart(std::string_view window, int64_t window_offset,
                                                int64_t from) const {
  const int64_t before =
      (std::max(from - first_offset_, int64_t{0}) + record_bytes_ - 1) / record_bytes_;
  const int64_t start = first_offset_ + before * record_bytes_;
  if (start >= window_offset + std::ssize(window)) return std::nullopt;
  return start;
}

}  // namespace bitmaze
