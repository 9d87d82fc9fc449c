#include "app/jobs/generate/maze_writer.h"

#include <algorithm>
#include <cstring>

#include "io/formats/numpy/npy_header.h"
#include "io/write/routes.h"

namespace bitmaze {
namespace {

// A long row is written in pieces of this many cells. It is a multiple of 64, so that each piece
// starts at the first bit of a word.
constexpr int64_t kCellsAtOnce = 65536;

// Calls `visit` with the cell and the kind of each mark that the style shows.
template <class Visit>
void ForEachMark(const MazeStyle& style, const Record& record, const Visit& visit) {
  // In a grid of one cell both ends coincide, which only the lack of marks can say.
  if (style.symbols[MazeStyle::kStart].empty() || record.grid.cells() == 1) return;
  visit(record.query.starts[0], MazeStyle::kStart);
  visit(record.query.goals[0], MazeStyle::kGoal);
  for (const Cell lever : record.query.levers) visit(lever, MazeStyle::kLever);
}

}  // namespace

MazeWriter::MazeWriter(const MazeStyle& style)
    : style_(style),
      has_byte_cells_(style.between_cells.empty() &&
                      std::ranges::all_of(style.symbols, [](const std::string& symbol) {
                        return symbol.size() <= 1;
                      })) {
  for (size_t bits = 0; bits < octets_.size(); ++bits) {
    for (size_t i = 0; i < 8; ++i) {
      octets_[bits][i] =
          style.symbols[((bits >> i) & 1) != 0 ? MazeStyle::kOpen : MazeStyle::kWall][0];
    }
  }
}

std::string_view MazeWriter::WhyUnfit(const Record& record) const {
  const Grid& grid = record.grid;
  const Query& query = record.query;
  if (style_.symbols[MazeStyle::kStart].empty()) {
    const bool fits = query.starts[0] == Cell{} &&
                      query.goals[0] == Cell{grid.rows - 1, grid.cols - 1} && query.levers.empty();
    return fits ? "" : "without marks, a maze must run from corner to corner with no lever";
  }
  std::string_view fault;
  ForEachMark(style_, record, [&](Cell cell, MazeStyle::Kind kind) {
    if (!grid.IsOpen(cell)) fault = "a mark lies on a wall";
    if ((kind > MazeStyle::kStart && cell == query.starts[0]) ||
        (kind > MazeStyle::kGoal && cell == query.goals[0])) {
      fault = "two marks lie on one cell";
    }
  });
  return fault;
}

bool MazeWriter::Write(const Record& record, TextBuffer& out, size_t enough, const Result* stored) {
  const Grid& grid = record.grid;
  while (next_.row < grid.rows) {
    if (out.size() >= enough) return false;
    if (next_ == Cell{}) {
      WriteOpening(record, out);
    } else if (next_.col == 0) {
      for (const char byte : style_.between_rows) out.Append(byte);
    }
    const int64_t count = std::min(grid.cols - next_.col, kCellsAtOnce);
    if (has_byte_cells_) {
      WriteBytes(record, count, out);
    } else {
      WriteSymbols(record, count, out);
    }
    next_.col += count;
    if (next_.col == grid.cols) next_ = {next_.row + 1, 0};
  }
  WriteClosing(record, stored, out);
  next_ = {};
  return true;
}

void MazeWriter::WriteOpening(const Record& record, TextBuffer& out) const {
  for (size_t i = 0; i < style_.size_line.size(); ++i) {
    const HeaderField field = style_.size_line[i];
    out.AppendNumber(field == HeaderField::kRows    ? record.grid.rows
                     : field == HeaderField::kCols  ? record.grid.cols
                     : field == HeaderField::kBreak ? record.query.rules.breaks
                                                    : 0);
    out.Append(i + 1 < style_.size_line.size() ? ' ' : '\n');
  }
  if (style_.format == DatasetFormat::kJsonLines) out.Append("{\"maze\":");
  out.Append(style_.opening);
}

void MazeWriter::WriteClosing(const Record& record, const Result* stored, TextBuffer& out) const {
  out.Append(style_.closing);
  if (stored != nullptr) {
    out.Append(",\"answer\":");
    if (HasRoute(*stored)) {
      AppendLength(record, stored->cost, style_.unit, out);
    } else {
      out.Append("-1");
    }
  }
  if (style_.format == DatasetFormat::kJsonLines) out.Append('}');
  if (style_.format != DatasetFormat::kNpy) out.Append('\n');
}

void MazeWriter::WriteBytes(const Record& record, int64_t count, TextBuffer& out) const {
  const uint64_t* const words = record.grid.Row(next_.row) + next_.col / 64;
  char* const cells = out.Reserve(count + 8);
  for (int64_t i = 0; i < count; i += 8) {
    std::memcpy(cells + i, octets_[(words[i >> 6] >> (i & 63)) & 255].data(), 8);
  }
  out.Advance(cells + count);
  ForEachMark(style_, record, [&](Cell cell, MazeStyle::Kind kind) {
    const int64_t place = cell.col - next_.col;
    if (cell.row == next_.row && place >= 0 && place < count)
      cells[place] = style_.symbols[kind][0];
  });
}

void MazeWriter::WriteSymbols(const Record& record, int64_t count, TextBuffer& out) const {
  for (Cell cell = next_; cell.col < next_.col + count; ++cell.col) {
    MazeStyle::Kind kind = record.grid.IsOpen(cell) ? MazeStyle::kOpen : MazeStyle::kWall;
    ForEachMark(style_, record, [&](Cell marked, MazeStyle::Kind mark) {
      if (marked == cell) kind = mark;
    });
    if (cell.col > 0) out.Append(style_.between_cells);
    out.Append(style_.symbols[kind]);
  }
}

void MazeWriter::WriteAnswer(const Record& record, const Result& result, TextBuffer& out) const {
  if (!HasRoute(result)) {
    out.Append(style_.no_route);
  } else if (!style_.shows_path) {
    AppendLength(record, result.cost, style_.unit, out);
  } else {
    out.Append("YES\n");
    AppendLength(record, result.cost, style_.unit, out);
    out.Append('\n');
    AppendPath({&record, result.start, result.details->path}, out);
  }
  out.Append('\n');
}

std::string NpyDatasetHeader(int64_t count, int64_t rows, int64_t cols) {
  return NpyHeaderText("|u1", std::array{count, rows, cols});
}

}  // namespace bitmaze
