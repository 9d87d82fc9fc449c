#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/record.h"
#include "engine/text_buffer.h"

namespace bitmaze {

enum class DatasetFormat : uint8_t { kText, kJsonLines, kNpy };

// Writes generated mazes, one after another. A maze of any shape can be written in pieces.
class MazeWriter {
 public:
  explicit MazeWriter(DatasetFormat format) : format_(format) {}

  // False if it stopped because `out` holds `enough` bytes: call it again with the same maze.
  // The answer is a number or nothing; only JSON Lines can hold it.
  bool Write(const Record& record, std::string_view answer, size_t enough, TextBuffer& out);

 private:
  void WriteCells(const Record& record, int64_t count, TextBuffer& out) const;

  DatasetFormat format_;
  Cell next_;  // The first cell that is not yet written.
};

// What comes before the mazes in a .npy file. Its size is the same for any count.
std::string NpyDatasetHeader(int64_t count, int64_t rows, int64_t cols);

}  // namespace bitmaze
