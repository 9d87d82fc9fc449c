#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "app/jobs/generate/maze_style.h"
#include "engine/record.h"
#include "engine/result.h"
#include "engine/text_buffer.h"

namespace bitmaze {

// Writes mazes that have one start and one goal, and their answers. A maze of any shape can be
// written in pieces.
class MazeWriter {
 public:
  explicit MazeWriter(const MazeStyle& style);

  // Why the style would write another maze than this one; empty if it would not.
  std::string_view WhyUnfit(const Record& record) const;

  // False if it stopped because `out` holds `enough` bytes: call it again with the same maze.
  // Only JSON Lines can store a result's length.
  bool Write(const Record& record, TextBuffer& out, size_t enough = SIZE_MAX,
             const Result* stored = nullptr);

  // As the judge expects it, with its line end. The result has a route or has none, and has its
  // path if the style shows paths.
  void WriteAnswer(const Record& record, const Result& result, TextBuffer& out) const;

 private:
  void WriteOpening(const Record& record, TextBuffer& out) const;
  void WriteClosing(const Record& record, const Result* stored, TextBuffer& out) const;
  void WriteBytes(const Record& record, int64_t count, TextBuffer& out) const;
  void WriteSymbols(const Record& record, int64_t count, TextBuffer& out) const;

  MazeStyle style_;
  bool has_byte_cells_;
  std::array<std::array<char, 8>, 256> octets_{};  // The eight cells of each byte of a bit row.
  Cell next_;                                      // The first cell that is not yet written.
};

// What comes before the mazes in a .npy file. Its size is the same for any count.
std::string NpyDatasetHeader(int64_t count, int64_t rows, int64_t cols);

}  // namespace bitmaze
