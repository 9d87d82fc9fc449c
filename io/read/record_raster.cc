// The part of RecordBuilder that checks a finished raster against the sizes that were stated for
// it, shrinks its cells to one bit each, and takes away a margin outside its frame.
#include <algorithm>
#include <string>
#include <vector>

#include "engine/cat.h"
#include "engine/scale.h"
#include "io/read/record_builder.h"

namespace bitmaze {
namespace {

std::string RowsText(int64_t rows, int64_t cols) {
  return Cat(rows, rows == 1 ? " row of " : " rows of ", cols);
}

std::string CellSizeText(Shape size) {
  return size.rows == size.cols ? Cat(size.rows) : Cat(size.rows, "x", size.cols);
}

bool HasOpenCell(const Grid& grid, Box box) {
  for (Cell cell = box.first; cell.row <= box.last().row; ++cell.row) {
    for (cell.col = box.first.col; cell.col <= box.last().col; ++cell.col) {
      if (grid.IsOpen(cell)) return true;
    }
  }
  return false;
}

}  // namespace

void RecordBuilder::SettleRaster() {
  const Settings& settings = *settings_;
  const bool fits_as_drawn = SizeFault().empty();
  frame_ = Box::Around(record_.grid);
  if (own_words_ != nullptr && record_.grid.scale == 1) {
    if (settings.cell_size) {
      ShrinkCells(*settings.cell_size);
    } else if (medium_ != Medium::kValues) {
      RefuseWideCells();
    }
    const bool counts_margin = fits_as_drawn && (settings.shape || !stated_cols_.empty());
    if (medium_ >= Medium::kSpaces && !failed()) CloseMargin(counts_margin);
  }
  if (fits_as_drawn) return;
  if (const std::string fault = SizeFault(); !fault.empty()) Fail(fault);
}

std::string RecordBuilder::SizeFault() const {
  const Grid& grid = record_.grid;
  const std::optional<Shape>& shape = settings_->shape;
  const auto fault = [&](const std::string& statement) {
    return Cat("the maze has ", RowsText(UserRows(grid), UserCols(grid)), ", but ", statement);
  };
  const auto holds = [&](const auto& has_size) {
    if (has_size(UserRows(grid), UserCols(grid)) || has_size(grid.rows, grid.cols)) return true;
    const std::optional<Cell> rooms = CountRooms(grid);
    return rooms && has_size(rooms->row, rooms->col);
  };
  const auto is_shape = [&](int64_t rows, int64_t cols) {
    return shape->rows == rows && shape->cols == cols;
  };
  if (shape && medium_ != Medium::kTiles && !holds(is_shape)) {
    return fault(Cat("that is not --shape ", shape->rows, ",", shape->cols));
  }
  const auto is_stated = [&](int64_t rows, int64_t cols) {
    return std::ranges::count(stated_rows_, rows) == std::ssize(stated_rows_) &&
           std::ranges::count(stated_cols_, cols) == std::ssize(stated_cols_);
  };
  if (holds(is_stated)) return "";
  const auto other_than = [](int64_t found, const std::vector<int64_t>& stated) {
    const auto other = std::ranges::find_if(stated, [found](int64_t n) { return n != found; });
    return other == stated.end() ? found : *other;
  };
  const int64_t rows = other_than(UserRows(grid), stated_rows_);
  const int64_t cols = other_than(UserCols(grid), stated_cols_);
  const bool is_swapped = rows == UserCols(grid) && cols == UserRows(grid);
  return fault(Cat("its stated size is ", RowsText(rows, cols),
                   is_swapped ? "; where the width comes first, say --header cols,rows for a size "
                                "line, or --cells xy0 for a record"
                              : ""));
}

// Refuses a maze whose walls all line up with wider cells. A few walls may do that by chance, so it
// takes a frame or many edges.
void RecordBuilder::RefuseWideCells() {
  constexpr int64_t kEdgesInFrame = 4;
  constexpr int64_t kEdgesWithoutFrame = 24;
  const Grid& grid = record_.grid;
  const Box walls = medium_ == Medium::kSymbols ? frame_ : WallBox(grid);
  const bool is_framed = medium_ != Medium::kSymbols && IsFrame(grid, walls);
  const Box box = is_framed ? walls : frame_;
  const int64_t width = BlockWidth(grid, box);
  if (width == 1 || medium_ == Medium::kTiles) return;
  const Shape size = {BlockHeight(grid, box), width};
  const bool in_pixels = medium_ == Medium::kPixels;
  if (in_pixels && size.rows == 1) return;
  if (CountEdges(grid, box) < (is_framed ? kEdgesInFrame : kEdgesWithoutFrame)) return;
  Fail(Cat("the cells seem to be ", width, in_pixels ? " pixels" : " characters",
           " wide; say --cell-size ", CellSizeText(size), ", or --cell-size 1 if they are not"));
}

void RecordBuilder::ShrinkCells(Shape size) {
  if (size.rows == 1 && size.cols == 1) return;
  const Grid& grid = record_.grid;
  const Box walls = WallBox(grid);
  for (const Box box : {IsFrame(grid, walls) ? walls : frame_, frame_, walls}) {
    const auto is_inside = [box](Cell cell) { return box.Contains(cell); };
    if (BlockHeight(grid, box) % size.rows == 0 && BlockWidth(grid, box) % size.cols == 0 &&
        std::ranges::all_of(MarkedCells(), is_inside)) {
      return Resample(box, size);
    }
  }
  Fail(Cat("the walls do not fill whole cells of --cell-size ", CellSizeText(size)));
}

// The margin is left alone where an end lies out in it: then the frame is only a room in a field.
void RecordBuilder::CloseMargin(bool keeps_size) {
  const Settings& settings = *settings_;
  const Grid& grid = record_.grid;
  const Box whole = frame_;
  const Box box = WallBox(grid);
  if (box == whole || !IsFrame(grid, box)) return;
  if (!HasOpenCell(grid, {{box.first.row + 1, box.first.col + 1}, box.rows - 2, box.cols - 2})) {
    return;
  }
  std::vector<Cell> ends = MarkedCells();
  if (ends.empty() && settings.ends == Ends::kCorners) return;

  // An indent is no part of a maze, but a picture's pixels, or a margin all round, are counted.
  keeps_size |= medium_ > Medium::kSpaces ||
                (std::min(box.first.row, box.first.col) > 0 && box.last().row < whole.last().row &&
                 box.last().col < whole.last().col);
  if (keeps_size && !settings.is_map) {
    for (const std::optional<Cell>& end : {settings.from, settings.to}) {
      if (end) ends.push_back(*end);
    }
    for (const StatedCell& end : stated_) ends.push_back(end.cell);
  }
  std::erase_if(ends, [&](Cell cell) { return box.Contains(cell) || !whole.Contains(cell); });
  Cell first = box.first;
  Cell last = box.last();
  for (const Cell end : ends) {
    const Cell gap = {std::clamp(end.row, box.first.row, box.last().row),
                      std::clamp(end.col, box.first.col, box.last().col)};
    if (std::abs(gap.row - end.row) + std::abs(gap.col - end.col) > 1 || !grid.IsOpen(gap)) return;
    first = {std::min(first.row, end.row), std::min(first.col, end.col)};
    last = {std::max(last.row, end.row), std::max(last.col, end.col)};
  }

  for (Cell cell; cell.row < grid.rows; ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols; ++cell.col) {
      if (box.Contains(cell)) {
        cell.col = box.last().col;
      } else {
        ClearBit(own_words_ + cell.row * grid.stride(), cell.col);
      }
    }
  }
  for (const Cell end : ends) SetBit(own_words_ + end.row * grid.stride(), end.col);
  frame_ = box;
  if (!keeps_size) Resample({first, last.row - first.row + 1, last.col - first.col + 1}, {1, 1});
}

std::vector<Cell> RecordBuilder::MarkedCells() const {
  std::vector<Cell> cells;
  for (const auto* marks : {&starts_, &goals_, &levers_}) {
    cells.insert(cells.end(), marks->begin(), marks->end());
  }
  for (const auto* letters : {&keys_, &doors_}) {
    for (const Lettered& letter : *letters) cells.push_back(letter.cell);
  }
  return cells;
}

// Keeps the first cell of each block of the box, which holds every mark.
void RecordBuilder::Resample(Box box, Shape block) {
  const Grid old = record_.grid;
  const int64_t rows = box.rows / block.rows;
  const int64_t cols = box.cols / block.cols;
  std::vector<uint64_t> words(rows * WordsPerRow(cols));
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t col = 0; col < cols; ++col) {
      if (old.IsOpen({box.first.row + row * block.rows, box.first.col + col * block.cols})) {
        SetBit(&words[row * WordsPerRow(cols)], col);
      }
    }
  }
  std::ranges::copy(words, own_words_);
  ResizeWords(rows, cols);
  record_.other_terrain = nullptr;
  frame_ = Box::Around(record_.grid);

  const auto move = [&](Cell& cell) {
    cell = {(cell.row - box.first.row) / block.rows, (cell.col - box.first.col) / block.cols};
  };
  std::erase_if(painted_, [box](Cell cell) { return !box.Contains(cell); });
  for (auto* cells : {&starts_, &goals_, &levers_, &painted_}) std::ranges::for_each(*cells, move);
  for (auto* letters : {&keys_, &doors_}) {
    for (Lettered& letter : *letters) move(letter.cell);
  }
}

}  // namespace bitmaze
