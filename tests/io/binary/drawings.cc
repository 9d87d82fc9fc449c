#include "tests/io/binary/drawings.h"

#include <gtest/gtest.h>

#include "engine/cat.h"
#include "io/read/format.h"

namespace bitmaze {

std::string Drawing(const Record& record) {
  if (record.refusal != Refusal::kNone) {
    return Cat(record.refusal == Refusal::kLimit ? "limit: " : "invalid: ", record.error);
  }
  const Grid& grid = record.grid;
  const Grid painted = {record.answer != nullptr ? record.answer->painted : nullptr, grid.rows,
                        grid.cols};
  std::string text;
  for (Cell cell; cell.row < grid.rows; ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols; ++cell.col) {
      const char plain = grid.IsOpen(cell) ? '.' : '#';
      text += painted.words != nullptr && painted.IsOpen(cell) ? 'o' : plain;
    }
    text += '/';
    EXPECT_EQ(grid.Row(cell.row)[grid.stride() - 1] >> ((grid.cols - 1) & 63) >> 1, 0U);
  }
  text.pop_back();
  for (const Cell cell : record.query.starts) text[cell.row * (grid.cols + 1) + cell.col] = 'S';
  for (const Cell cell : record.query.goals) text[cell.row * (grid.cols + 1) + cell.col] = 'E';
  return text;
}

std::vector<std::string> Drawings(const std::string& content, Settings settings,
                                  const std::string& name) {
  settings.wants_answers = true;
  Batch batch;
  ReadRecords({name, BytesInMemory(content)}, settings, batch);
  std::vector<std::string> drawings;
  drawings.reserve(batch.records.size());
  for (const Record& record : batch.records) drawings.push_back(Drawing(record));
  return drawings;
}

std::string RandomDrawing(int64_t rows, int64_t cols, std::mt19937& random) {
  std::string text;
  for (int64_t row = 0; row < rows; ++row) {
    if (row > 0) text += '/';
    for (int64_t col = 0; col < cols; ++col) text += random() % 3 == 0 ? '#' : '.';
  }
  text.front() = 'S';
  text.back() = 'E';
  return text;
}

std::vector<double> CellValues(const std::vector<std::string>& drawings,
                               const std::string& digits) {
  std::vector<double> values;
  for (const std::string& drawing : drawings) {
    for (const char symbol : drawing) {
      if (symbol != '/') values.push_back(digits[std::string_view(".#SEo").find(symbol)] - '0');
    }
  }
  return values;
}

size_t ExpectSoundOrReported(const std::string& content, const std::vector<std::string>& sound) {
  const std::vector<std::string> found = Drawings(content);
  size_t same = 0;
  while (same < found.size() && same < sound.size() && found[same] == sound[same]) ++same;
  if (found != sound) {
    const std::string next = same < found.size() ? found[same] : "nothing";
    EXPECT_TRUE(next.starts_with("invalid: ") || next.starts_with("limit: "))
        << "after " << same << " sound records comes " << next;
  }
  return same;
}

}  // namespace bitmaze
