// Lays a batch's distances and labels out as the items of their arrays.
#include <algorithm>
#include <cstring>
#include <limits>
#include <new>
#include <string>

#include "engine/cat.h"
#include "engine/scale.h"
#include "io/write/array_plan.h"

namespace bitmaze {
namespace {

// Copies a plane into the top left of an item. At scale 2 it keeps the user's cells, and turns
// steps into moves. False if a value does not fit.
template <class To, class From>
bool CopyPlane(const From* plane, const Grid& grid, Shape shape, char* item) {
  const int64_t rows = UserRows(grid);
  const int64_t cols = UserCols(grid);
  if (sizeof(To) == sizeof(From) && grid.scale == 1 && cols == shape.cols) {
    std::memcpy(item, plane, rows * cols * sizeof(To));
    return true;
  }
  const int64_t scale = grid.scale;
  const int shift = sizeof(From) > 1 ? grid.scale - 1 : 0;
  From most = 0;
  for (int64_t row = 0; row < rows; ++row) {
    const Cell first = ToRaster(grid, {row, 0});
    const From* const in = plane + first.row * grid.cols + first.col;
    To* const out = reinterpret_cast<To*>(item) + row * shape.cols;
    for (int64_t col = 0; col < cols; ++col) {
      const auto value = static_cast<From>(in[col * scale] >> shift);
      most = std::max(most, value);
      out[col] = static_cast<To>(value);
    }
  }
  return most <= std::numeric_limits<To>::max();
}

class ArrayEncoder : public SideOutput::Encoder {
 public:
  ArrayEncoder(const ArrayPlan& plan, const ItemForm& form) : plan_(plan), form_(form) {
    std::vector<Label> labels;
    for (const CellArray& array : plan.arrays) {
      if (array.label) labels.push_back(*array.label);
    }
    if (!labels.empty()) labeller_.emplace(labels, plan.solving);
    has_distances_ = labels.size() < plan.arrays.size();
    solves_in_place_ = has_distances_ && !plan.pad && plan.arrays[0].value_bytes == sizeof(int32_t);
  }

  std::span<int32_t* const> Reserve(Batch& batch, size_t first) override {
    constexpr size_t kPieceBytes = size_t{9} << 18;  // The items of a usual batch fit.
    const std::span<const Record> records = std::span(batch.records).subspan(first);
    const bool has_items = HasItems(records[0]);
    run_ = {.form = has_items ? form_ : ItemForm(), .count = 1};
    size_t bytes = 0;
    for (const CellArray& array : plan_.arrays) bytes += array.ItemBytes(run_.form);
    TextBuffer& side = batch.side;
    if (side.size() > 0 && side.size() + bytes > kPieceBytes) return {};
    while (run_.count < records.size() && side.size() + (run_.count + 1) * bytes <= kPieceBytes &&
           HasItems(records[run_.count]) == has_items) {
      ++run_.count;
    }
    const size_t spare = sizeof run_ + (plan_.arrays.size() + 1) * ItemRun::kLine;
    const size_t cells = run_.form.shape.rows * run_.form.shape.cols;
    char* head = nullptr;
    try {
      if (has_distances_ && !solves_in_place_) distances_.resize(run_.count * cells);
      head = side.Reserve(spare + run_.count * bytes);
    } catch (const std::bad_alloc&) {
      run_.form = {};
      head = side.Reserve(spare);
    }
    run_.padding = -reinterpret_cast<uintptr_t>(head + sizeof run_) % ItemRun::kLine;
    std::memcpy(head, &run_, sizeof run_);
    char* next = head + sizeof run_ + run_.padding;
    items_.clear();
    for (const CellArray& array : plan_.arrays)
      items_.push_back(std::exchange(next, next + run_.BytesOf(array)));
    side.Advance(next);

    fields_.assign(run_.count, nullptr);
    int32_t* const fields =
        solves_in_place_ ? reinterpret_cast<int32_t*>(items_[0]) : distances_.data();
    for (size_t i = 0; has_distances_ && run_.form.shape.rows != 0 && i < run_.count; ++i) {
      fields_[i] = fields + i * cells;
    }
    return fields_;
  }

  void Complete(Batch& batch, size_t first) override {
    const auto records = std::span<const Record>(batch.records).subspan(first, run_.count);
    const auto results = std::span(batch.results).subspan(first, run_.count);
    if (run_.form.shape.rows == 0) {
      for (size_t i = 0; i < run_.count; ++i) ReportNoItems(records[i], results[i], batch.arena);
      return;
    }
    size_t done = 0;
    try {
      if (labeller_) labeller_->Search(records, batch.arena);
      for (; done < run_.count; ++done) {
        if (results[done].status == Status::kInvalid) {
          FillWithWalls(done);
        } else if (const auto limit = Fill(done, records[done], results[done]); !limit.empty()) {
          Abandon(done, limit, results[done]);
        }
      }
    } catch (const std::bad_alloc&) {
      for (; done < run_.count; ++done) Abandon(done, kNoMemory, results[done]);
    }
  }

 private:
  static constexpr std::string_view kNoMemory = "out of memory for the arrays";

  bool FitsShape(const Grid& grid) const {
    const auto [rows, cols] = form_.shape;
    return plan_.pad ? UserRows(grid) <= rows && UserCols(grid) <= cols
                     : UserRows(grid) == rows && UserCols(grid) == cols;
  }

  std::string_view WhyRulesDoNotSuit(const Record& record) const {
    for (const CellArray& array : plan_.arrays) {
      const std::string_view cause = array.label
                                         ? WhyNoLabel(record, *array.label)
                                         : WhyNoField(record.query, plan_.solving.fields_to_goal);
      if (!cause.empty()) return cause;
      if (array.label && HasLayers(*array.label) && form_.layers == 1 &&
          !record.query.levers.empty()) {
        return "the maze has a lever, but the labels have one layer, since the first maze has "
               "none; "
               "give lever mazes a run of their own";
      }
    }
    return {};
  }

  bool HasItems(const Record& record) const {
    return record.refusal == Refusal::kNone && FitsShape(record.grid) &&
           WhyRulesDoNotSuit(record).empty();
  }

  void ReportNoItems(const Record& record, Result& result, Arena& arena) const {
    if (result.status == Status::kInvalid || record.refusal != Refusal::kNone) return;
    if (HasItems(record)) {
      result.status = Status::kLimit;
      result.error = kNoMemory;
      return;
    }
    result.status = Status::kInvalid;
    result.route = Result::Route::kUnknown;
    result.error = WhyRulesDoNotSuit(record);
    if (!result.error.empty()) return;
    result.error = arena.Copy(
        Cat("the maze is ", UserRows(record.grid), "x", UserCols(record.grid), ", but the ",
            labeller_ ? "labels hold" : "--distances array holds", " mazes of ", form_.shape.rows,
            "x", form_.shape.cols, "; ",
            plan_.pad ? "raise --pad" : "give --pad RxC, or each size a run of its own"));
  }

  char* ItemOf(size_t array, size_t place) const {
    return items_[array] + place * plan_.arrays[array].ItemBytes(form_);
  }

  void FillWithWalls(size_t place) {
    for (size_t i = 0; i < items_.size(); ++i) {
      std::memset(ItemOf(i, place), plan_.arrays[i].wall_byte(), plan_.arrays[i].ItemBytes(form_));
    }
  }

  void Abandon(size_t place, std::string_view limit, Result& result) {
    FillWithWalls(place);
    if (!result.error.empty()) return;
    result.status = Status::kLimit;
    result.error = limit;
  }

  // Returns the limit that stopped it, if any.
  std::string_view Fill(size_t place, const Record& record, const Result& result) {
    const Grid& grid = record.grid;
    const Grid user_grid = {nullptr, UserRows(grid), UserCols(grid)};
    if (user_grid.rows != form_.shape.rows || user_grid.cols != form_.shape.cols)
      FillWithWalls(place);
    Labeller::Planes planes;
    if (labeller_) planes = labeller_->PlanesOf(place, record, result.start);
    if (!planes.limit.empty()) return planes.limit;

    for (size_t i = solves_in_place_ ? 1 : 0; i < items_.size(); ++i) {
      const CellArray& array = plan_.arrays[i];
      const int64_t layers = array.LayersIn(form_);
      for (int64_t layer = 0; layer < layers; ++layer) {
        char* const item = ItemOf(i, place) + layer * (array.ItemBytes(form_) / layers);
        if (!array.holds_distances()) {
          const uint8_t* const plane = array.label == Label::kWalls  ? planes.walls
                                       : array.label == Label::kPath ? planes.path
                                       : array.label == Label::kAnyPath
                                           ? planes.any_path
                                           : planes.optimal_moves[layer];
          CopyPlane<uint8_t>(plane, grid, form_.shape, item);
          continue;
        }
        const int32_t* const field = array.label ? planes.remaining[layer] : fields_[place];
        const auto copy = array.value_bytes == sizeof(int16_t) ? CopyPlane<int16_t, int32_t>
                                                               : CopyPlane<int32_t, int32_t>;
        if (!copy(field, array.label ? grid : user_grid, form_.shape, item)) {
          return "a distance is above 32767; leave --distance-type int16 out";
        }
      }
    }
    return {};
  }

  const ArrayPlan& plan_;
  const ItemForm& form_;
  bool has_distances_;
  bool solves_in_place_;  // The Solver writes the distances straight into their items.
  std::optional<Labeller> labeller_;

  ItemRun run_;
  std::vector<char*> items_;  // The run's first, in each array.
  std::vector<int32_t*> fields_;
  std::vector<int32_t> distances_;
};

}  // namespace

std::unique_ptr<SideOutput::Encoder> NewArrayEncoder(const ArrayPlan& plan, const ItemForm& form) {
  return std::make_unique<ArrayEncoder>(plan, form);
}

}  // namespace bitmaze
