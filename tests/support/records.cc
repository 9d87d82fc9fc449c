#include "tests/support/records.h"

#include <algorithm>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

class TricklingStream : public Stream {
 public:
  TricklingStream(std::string content, size_t piece, bool damaged)
      : content_(std::move(content)), piece_(piece), damaged_(damaged) {}

  size_t Read(char* out, size_t size) override {
    size = content_.copy(out, std::min(size, piece_), given_);
    if (size == 0 && damaged_) throw BadInput("damaged");
    given_ += size;
    return size;
  }

 private:
  std::string content_;
  size_t piece_;
  bool damaged_;
  size_t given_ = 0;
};

}  // namespace

std::string Sketch(const Record& record) {
  if (record.refusal != Refusal::kNone) return Cat("!", record.line, ": ", record.error);
  const Grid& grid = record.grid;
  std::string picture(grid.rows * (grid.cols + 1) - 1, '/');
  char* const cells = picture.data();
  for (int64_t row = 0; row < grid.rows; ++row) {
    const uint64_t* const words = grid.Row(row);
    for (int64_t col = 0; col < grid.cols; ++col) {
      cells[row * (grid.cols + 1) + col] = (words[col / 64] >> col % 64 & 1) != 0 ? '.' : '#';
    }
  }
  const auto mark = [&](std::span<const Cell> marked, char letter) {
    for (const Cell cell : marked) {
      if (grid.IsOpen(cell)) cells[cell.row * (grid.cols + 1) + cell.col] = letter;
    }
  };
  mark(record.query.goals, 'E');
  mark(record.query.starts, 'S');
  mark(record.query.levers, 'L');
  return record.id.empty() ? picture : Cat(record.id, "=", picture);
}

std::string PlacedSketch(const Record& record) {
  return Cat(record.origin->source, " ", record.index, " ", record.line, " ", Sketch(record));
}

std::vector<std::string> SketchesOf(std::string_view content, const Settings& settings) {
  Batch batch;
  ReadRecords({"input", BytesInMemory(std::string(content))}, settings, batch);
  std::vector<std::string> sketches;
  sketches.reserve(batch.records.size());
  for (const Record& record : batch.records) sketches.push_back(Sketch(record));
  return sketches;
}

std::shared_ptr<Bytes> Trickle(std::string content, size_t piece, bool damaged) {
  return WindowOn(std::make_unique<TricklingStream>(std::move(content), piece, damaged));
}

}  // namespace bitmaze
