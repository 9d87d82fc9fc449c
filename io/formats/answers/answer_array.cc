#include "io/formats/answers/answer_array.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/scale.h"
#include "io/formats/numpy/array_layout.h"
#include "io/formats/numpy/array_view.h"
#include "io/formats/numpy/npy_array.h"

namespace bitmaze {
namespace {

using ValueSet = std::bitset<256>;

// Where the element for a cell lies in a picture of `cols` columns: at `first + step * cell`.
struct PictureFit {
  int64_t cols = 0;
  int64_t first = 0;
  int64_t step = 1;
  bool user_cells = false;  // The picture leaves out the walls between cells.
};

std::optional<PictureFit> FitPicture(std::span<const int64_t> shape, const Grid& grid) {
  const auto has_size = [&](int64_t rows, int64_t cols) {
    if (ElementCount(shape) != rows * cols) return false;
    // Axes of size 1 say nothing, and a single longer one is the flattened grid.
    const auto is_long = [](int64_t side) { return side > 1; };
    const auto axes = std::ranges::count_if(shape, is_long);
    return axes < 2 || (axes == 2 && *std::ranges::find_if(shape, is_long) == rows);
  };
  if (has_size(grid.rows, grid.cols)) return PictureFit{grid.cols};
  if (has_size(UserRows(grid), UserCols(grid))) return PictureFit{UserCols(grid), 0, 1, true};
  constexpr int64_t kFrame = ArrayLayout::kTileFrame;
  const int64_t tiled_cols = 2 * (grid.cols + kFrame);
  if (shape.size() < 2 || !has_size(2 * (grid.rows + kFrame), tiled_cols)) return std::nullopt;
  return PictureFit{tiled_cols, kFrame, 2};
}

// The values that mark the path, among those that a grid has; nothing if that cannot be told.
std::optional<ValueSet> PathValues(ValueSet present) {
  constexpr int kStart = 3;  // These are Maze-Hard's tokens.
  constexpr int kGoal = 4;
  constexpr int kPath = 5;
  present.reset(0);
  if (present.count() <= 1) return present;  // A mask.
  const bool tokens = present[kPath] || present[kStart] || present[kGoal];
  if (!tokens || (present >> (kPath + 1)).any()) return std::nullopt;
  return ValueSet().set(kPath);
}

class AnswerArray : public AnswerFile {
 public:
  AnswerArray(std::string name, NpyArray array, const Settings& settings)
      : name_(std::move(name)), array_(std::move(array)) {
    if (array_.shape.empty()) array_.shape = {1};
    array_.bytes = Seekable(std::move(array_.bytes));
    const int64_t bytes = ElementCount(array_.shape) * array_.type.size;
    if (*array_.bytes->size() - array_.offset < bytes) throw BadInput("the array is cut short");
    for (const char digit : settings.painted.value_or("")) {
      if (digit >= '0' && digit <= '9') named_values_.set(digit - '0');
    }
  }

  Submission Find(const Record& record, int64_t ordinal, Arena& /*arena*/) override {
    // Only a lone maze can have a lone picture, with no axis for the mazes.
    if (ordinal == 0 && array_.shape.size() == 2 && array_.shape[1] > 1 && array_.shape[0] > 1 &&
        !FitPicture(ItemShape(), record.grid) && FitPicture(array_.shape, record.grid)) {
      array_.shape.insert(array_.shape.begin(), 1);
    }
    return {};
  }

  void Load(const Record& record, int64_t ordinal, Arena& arena,
            Submission& submission) const override {
    if (ordinal >= array_.shape[0]) return;
    const std::span<const int64_t> shape = ItemShape();
    const int64_t count = ElementCount(shape);
    const std::optional<PictureFit> fit = FitPicture(shape, record.grid);
    if (count != 1 && !fit) {
      submission.fault =
          arena.Copy(Cat("the painted grid has the shape ", ShapeText(shape), ", but the maze is ",
                         UserRows(record.grid), " by ", UserCols(record.grid)));
      return;
    }
    const int64_t size = count * array_.type.size;
    const std::string item = NamingFile(name_, [&] {
      std::string bytes = array_.bytes->ReadString(array_.offset + ordinal * size, size);
      if (std::ssize(bytes) < size) throw BadInput("the array is cut short");
      return bytes;
    });
    if (shape.empty() || !fit) {
      submission.text = arena.Copy(absl::StrFormat("%.15g", ReadNumber(array_.type, item.data())));
    } else {
      Paint(item, *fit, record.grid, arena, submission);
    }
  }

  Remarks Finish(const Coverage& coverage) override {
    return SurplusRemarks(name_, coverage.to_end ? array_.shape[0] - coverage.end_ordinal : 0);
  }

 private:
  std::span<const int64_t> ItemShape() const { return std::span(array_.shape).subspan(1); }

  void Paint(std::string_view item, const PictureFit& fit, const Grid& grid, Arena& arena,
             Submission& submission) const {
    const int64_t rows = fit.user_cells ? UserRows(grid) : grid.rows;
    const int64_t cols = fit.user_cells ? UserCols(grid) : grid.cols;
    std::vector<uint8_t> values(rows * cols);
    const bool is_byte = array_.type.size == 1 && array_.type.kind != ElementType::Kind::kSigned;
    std::array<bool, ValueSet().size()> seen{};
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t col = 0; col < cols; ++col) {
        const int64_t at = (fit.first + fit.step * row) * fit.cols + fit.first + fit.step * col;
        const char* const element = item.data() + at * array_.type.size;
        const double value =
            is_byte ? static_cast<uint8_t>(*element) : ReadNumber(array_.type, element);
        if (!(value >= 0 && value <= UINT8_MAX) || value != static_cast<uint8_t>(value)) {
          submission.fault = arena.Copy(Cat("the painted grid has the value ", value, " at (", row,
                                            ", ", col, "); it takes whole numbers from 0 to 255"));
          return;
        }
        seen[values[row * cols + col] = static_cast<uint8_t>(value)] = true;
      }
    }
    ValueSet present;
    for (size_t value = 0; value < seen.size(); ++value) present[value] = seen[value];
    const std::optional<ValueSet> path = named_values_.any() ? named_values_ : PathValues(present);
    if (!path) {
      submission.fault = "the painted grid has several values; name the path's with --painted";
      return;
    }
    uint64_t* const painted = arena.Allocate<uint64_t>(grid.word_count());
    std::fill_n(painted, grid.word_count(), 0);
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t col = 0; col < cols; ++col) {
        if (!(*path)[values[row * cols + col]]) continue;
        const Cell cell = fit.user_cells ? ToRaster(grid, {row, col}) : Cell{row, col};
        SetBit(painted + cell.row * grid.stride(), cell.col);
      }
    }
    submission.painted = painted;
  }

  std::string name_;
  NpyArray array_;
  ValueSet named_values_;  // By --painted.
};

}  // namespace

std::unique_ptr<AnswerFile> OpenAnswerArray(const std::string& name, std::shared_ptr<Bytes> file,
                                            const Settings& settings) {
  return std::make_unique<AnswerArray>(name, OpenNpy(Seekable(std::move(file))), settings);
}

}  // namespace bitmaze
