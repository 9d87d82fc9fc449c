// The arrays come in fours, for training, validation and test: maps (N, H, W) with 1 open, one-hot
// goals (N, 1, H, W), policies (N, moves, 1, H, W) and negated distances to the goal (N, 1, H, W).
#include "io/formats/numpy/neural_astar.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/numpy/joined_arrays.h"
#include "io/formats/numpy/stack_decoder.h"

namespace bitmaze {
namespace {

constexpr std::array<const char*, 3> kSplitNames = {"train", "validation", "test"};

struct Split {
  NpyArray maps, goals, distances;
  int64_t moves = 0;
};

std::string ArrayName(size_t split, size_t part) { return Cat("arr_", 4 * split + part, ".npy"); }

std::optional<Split> OpenSplit(Archive& npz, size_t number) {
  std::array<NpyArray, 4> arrays;
  constexpr std::array<size_t, 4> kAxes = {3, 4, 5, 4};
  for (size_t part = 0; part < arrays.size(); ++part) {
    std::shared_ptr<Bytes> file = npz.Open(ArrayName(number, part));
    if (!file) return std::nullopt;
    try {
      arrays[part] = OpenNpy(std::move(file));
    } catch (const BadInput&) {
      if (number == 0 && part < 2) return std::nullopt;  // Nothing yet says what the archive is.
      throw;
    }
    if (arrays[part].shape.size() != kAxes[part]) return std::nullopt;
  }
  std::vector<int64_t> shape = arrays[0].shape;
  shape.insert(shape.begin() + 1, 1);
  if (arrays[1].shape != shape || arrays[3].shape != shape) return std::nullopt;
  const int64_t moves = arrays[2].shape[1];
  shape.insert(shape.begin() + 1, moves);
  if (arrays[2].shape != shape || (moves != 4 && moves != 8)) return std::nullopt;
  return Split{arrays[0], arrays[1], arrays[3], moves};
}

bool AreAlike(const Split& a, const Split& b) {
  return a.maps.type == b.maps.type && a.goals.type == b.goals.type &&
         a.distances.type == b.distances.type && a.moves == b.moves &&
         std::equal(a.maps.shape.begin() + 1, a.maps.shape.end(), b.maps.shape.begin() + 1);
}

class PlanningDecoder : public StackDecoder {
 public:
  PlanningDecoder(const std::vector<Split>& splits, const ArrayLayout& layout,
                  const Settings& settings, bool with_distances)
      : StackDecoder(
            splits[0].maps, layout, settings, 0,
            layout.rows * layout.cols *
                (splits[0].goals.type.size + (with_distances ? splits[0].distances.type.size : 0))),
        goal_type_(splits[0].goals.type),
        distance_type_(splits[0].distances.type),
        with_distances_(with_distances) {
    for (const Split& split : splits) counts_.push_back(split.maps.shape[0]);
  }

 private:
  void ReadExtra(int64_t index, const char* extra, RecordBuilder& builder) const override {
    size_t split = 0;
    while (index >= counts_[split]) index -= counts_[split++];
    builder.SetId(Cat(kSplitNames[split], "-", index));
    builder.ForbidCorners();

    const int64_t cols = layout().cols;
    const int64_t cells = layout().rows * cols;
    for (int64_t at = 0; at < cells; ++at) {
      const double value = ReadNumber(goal_type_, extra + at * goal_type_.size);
      if (value == 1) {
        builder.AddGoal({at / cols, at % cols});
      } else if (value != 0) {
        return builder.Fail(Cat("the array of goals holds the value ", value, ", not 0 or 1"));
      }
    }
    const std::optional<Cell>& from = builder.settings().from;
    if (!with_distances_ || !builder.grid().Contains(*from)) return;
    const char* const distances = extra + cells * goal_type_.size;
    const double moves = 0 - ReadNumber(distance_type_, distances + (from->row * cols + from->col) *
                                                                        distance_type_.size);
    const double length = builder.settings().unit == Unit::kCells ? moves + 1 : moves;
    // Walls and cells with no route hold the number of cells.
    builder.SetAnswerText(moves >= static_cast<double>(cells) ? "-1" : Cat(length));
  }

  ElementType goal_type_;
  ElementType distance_type_;
  bool with_distances_;
  std::vector<int64_t> counts_;
};

}  // namespace

std::optional<Opened> OpenNeuralAstar(Archive& npz, const Settings& settings) {
  std::vector<Split> splits;
  while (splits.size() < kSplitNames.size()) {
    std::optional<Split> split = OpenSplit(npz, splits.size());
    if (!split) break;
    splits.push_back(std::move(*split));
  }
  if (splits.empty()) return std::nullopt;
  if (npz.kind() == ArchiveKind::kCutZip) {
    throw BadInput("damaged zip archive: it is cut short, or its directory is damaged");
  }
  if (npz.Open(ArrayName(splits.size(), 0)) ||
      !std::all_of(splits.begin(), splits.end(),
                   [&](const Split& s) { return AreAlike(s, splits[0]); })) {
    throw BadInput(
        "the arrays of this Neural A* archive differ in shape or type; --field reads one");
  }

  Settings own = settings;
  if (!own.wall && !own.open) {
    own.wall = "0";
    own.open = "1";
  }
  const Moves published = splits[0].moves == 8 ? Moves::kEight : Moves::kFour;
  own.moves = own.moves.value_or(published);
  // The distances answer only the dataset's own question.
  const bool with_distances = own.wants_answers && own.from && !own.to && own.moves == published &&
                              own.breaks.value_or(0) == 0;

  ArrayLayout layout = LayoutOfFile(splits[0].maps, own);
  layout.count = 0;
  std::vector<std::vector<ArrayCursor>> groups(splits.size());
  for (size_t i = 0; i < splits.size(); ++i) {
    layout.count += splits[i].maps.shape[0];
    groups[i].emplace_back(ArrayName(i, 0), splits[i].maps);
    groups[i].emplace_back(ArrayName(i, 1), splits[i].goals);
    if (with_distances) groups[i].emplace_back(ArrayName(i, 3), splits[i].distances);
  }
  Opened opened;
  opened.decoder = std::make_shared<PlanningDecoder>(splits, layout, own, with_distances);
  opened.bytes = JoinArrays(std::move(groups));
  opened.convention = Cat("Neural A*: ", layout.convention, ", stored goals");
  if (own.moves == Moves::kEight) opened.convention += ", 8 moves";
  return opened;
}

}  // namespace bitmaze
