#include "app/jobs/generate/maze_writer.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "io/formats/numpy/npy_header.h"

namespace bitmaze {
namespace {

// A byte for each kind of cell, and the eight cells of each byte of a bit row.
struct Spelling {
  constexpr Spelling(char wall, char open, char start_mark, char goal_mark, char lever_mark)
      : start(start_mark), goal(goal_mark), lever(lever_mark) {
    for (size_t bits = 0; bits < octets.size(); ++bits) {
      for (size_t i = 0; i < 8; ++i) octets[bits][i] = ((bits >> i) & 1) != 0 ? open : wall;
    }
  }

  char start, goal, lever;
  std::array<std::array<char, 8>, 256> octets{};
};

constexpr Spelling kLetters('#', '.', 'S', 'E', 'L');
constexpr Spelling kMazeHardCodes(1, 2, 3, 4, 2);

constexpr int64_t kCellsAtOnce = 1
                                 << 16;  // Whole words, so that each piece of a row starts on one.

}  // namespace

bool MazeWriter::Write(const Record& record, std::string_view answer, size_t enough,
                       TextBuffer& out) {
  const Grid& grid = record.grid;
  const bool json = format_ == DatasetFormat::kJsonLines;
  while (next_.row < grid.rows) {
    if (out.size() >= enough) return false;
    if (json && next_.col == 0) out.Append(next_.row == 0 ? R"({"maze":[")" : R"(",")");
    const int64_t count = std::min(grid.cols - next_.col, kCellsAtOnce);
    WriteCells(record, count, out);
    next_.col += count;
    if (next_.col < grid.cols) continue;
    next_ = {next_.row + 1, 0};
    if (format_ == DatasetFormat::kText) out.Append('\n');
  }
  if (json) {
    out.Append("\"]");
    if (!answer.empty()) {
      out.Append(",\"answer\":");
      out.Append(answer);
    }
    out.Append('}');
  }
  if (format_ != DatasetFormat::kNpy) out.Append('\n');
  next_ = {};
  return true;
}

void MazeWriter::WriteCells(const Record& record, int64_t count, TextBuffer& out) const {
  const Spelling& spelling = format_ == DatasetFormat::kNpy ? kMazeHardCodes : kLetters;
  const uint64_t* const words = record.grid.Row(next_.row) + next_.col / 64;
  char* const cells = out.Reserve(count + 8);
  for (int64_t i = 0; i < count; i += 8) {
    std::memcpy(cells + i, spelling.octets[(words[i >> 6] >> (i & 63)) & 255].data(), 8);
  }
  out.Advance(cells + count);

  if (record.grid.cells() == 1) return;  // Both ends at once, which only no mark can say.
  const auto mark = [&](Cell cell, char symbol) {
    const int64_t place = cell.col - next_.col;
    if (cell.row == next_.row && place >= 0 && place < count) cells[place] = symbol;
  };
  mark(record.query.starts[0], spelling.start);
  mark(record.query.goals[0], spelling.goal);
  for (const Cell lever : record.query.levers) mark(lever, spelling.lever);
}

std::string NpyDatasetHeader(int64_t count, int64_t rows, int64_t cols) {
  return NpyHeaderText("|u1", std::array{count, rows, cols});
}

}  // namespace bitmaze
