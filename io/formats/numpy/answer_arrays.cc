#include "io/formats/numpy/answer_arrays.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/numpy/joined_arrays.h"
#include "io/formats/numpy/npy_header.h"
#include "io/formats/numpy/stack_decoder.h"

namespace bitmaze {
namespace {

constexpr std::string_view kInputsName = "inputs.npy";
constexpr std::string_view kLabelsName = "labels.npy";
constexpr std::string_view kMasksName = "solutions.npy";
constexpr double kMazeHardPath = 5;

// The document's base name with another ending; empty if it does not have this one.
std::string Renamed(const Document& document, std::string_view ending, std::string_view other) {
  std::string_view name = document.name;
  if (!document.open_beside || !name.ends_with(ending)) return {};
  name.remove_suffix(ending.size());
  return Cat(name.substr(name.rfind('/') + 1), other);
}

class PaintedStackDecoder : public StackDecoder {
 public:
  PaintedStackDecoder(const NpyArray& array, const ArrayLayout& layout, const Settings& settings,
                      ElementType type)
      : StackDecoder(array, layout, settings, 0, layout.rows * layout.cols * type.size),
        type_(type) {}

 private:
  void ReadExtra(int64_t /*index*/, const char* extra, RecordBuilder& builder) const override {
    const bool tiled = layout().kind == ArrayLayout::Kind::kTiles;
    const int64_t first = tiled ? ArrayLayout::kTileFrame : 0;
    const int64_t step = tiled ? 2 : 1;
    builder.ExpectPainted();
    for (Cell cell; cell.row < builder.grid().rows; ++cell.row) {
      for (cell.col = 0; cell.col < builder.grid().cols; ++cell.col) {
        const int64_t at = (first + step * cell.row) * layout().cols + first + step * cell.col;
        const double value = ReadNumber(type_, extra + at * type_.size);
        if (layout().roles.maze_hard ? value == kMazeHardPath : value != 0) builder.Paint(cell);
      }
    }
  }

  ElementType type_;
};

}  // namespace

bool IsPairedArrayName(std::string_view name) {
  return name.ends_with(kInputsName) || name.ends_with(kLabelsName) || name.ends_with(kMasksName);
}

std::vector<std::string> AnswerArraysBeside(std::string_view name,
                                            const std::function<Document()>& /*open*/,
                                            const Settings& settings) {
  if (!settings.wants_answers || !name.ends_with(kInputsName)) return {};
  name.remove_suffix(kInputsName.size());
  const std::string_view stem = name.substr(name.rfind('/') + 1);
  return {Cat(stem, kLabelsName), Cat(stem, kMasksName)};
}

std::optional<Opened> OpenWithAnswers(const Document& inputs, const NpyArray& array,
                                      const ArrayLayout& layout, const Settings& settings) {
  const bool pictures =
      layout.kind == ArrayLayout::Kind::kColours || layout.kind == ArrayLayout::Kind::kTiles;
  if (layout.maze_axis != 0 || (!pictures && !layout.roles.maze_hard)) return std::nullopt;
  const std::string name = Renamed(inputs, kInputsName, pictures ? kMasksName : kLabelsName);
  std::shared_ptr<Bytes> file = name.empty() ? nullptr : inputs.open_beside(name);
  if (!file) return std::nullopt;

  NpyArray answers;
  try {
    answers = OpenNpy(std::move(file));
  } catch (const BadInput& error) {
    throw BadInput(Cat(name, ": ", error.what()));
  }
  const std::vector<int64_t> masks = {layout.count, layout.rows, layout.cols};
  if (answers.shape != (pictures ? masks : array.shape)) return std::nullopt;

  Opened opened;
  opened.decoder = std::make_shared<PaintedStackDecoder>(array, layout, settings, answers.type);
  std::vector<std::vector<ArrayCursor>> groups(1);
  groups[0].emplace_back("the array", array);
  groups[0].emplace_back(name, std::move(answers));
  opened.bytes = JoinArrays(std::move(groups));
  opened.convention = Cat(layout.convention, "; answers from ", name);
  return opened;
}

bool HoldsPathMasks(const Document& document, const NpyArray& array) {
  const std::string name = Renamed(document, kMasksName, kInputsName);
  if (name.empty() || array.shape.size() != 3) return false;
  try {
    const std::shared_ptr<Bytes> file = document.open_beside(name);
    if (!file) return false;
    const std::vector<int64_t> shape = ReadNpyHeader(*file).shape;
    const int64_t count = array.shape[0];
    return shape == std::vector<int64_t>{count, 3, array.shape[1], array.shape[2]} ||
           shape == std::vector<int64_t>{count, array.shape[1], array.shape[2], 3};
  } catch (const BadInput&) {
    return false;
  }
}

}  // namespace bitmaze
