// The .npy arrays that `solve` writes beside its rows: item i of each belongs to row i.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/labels/labeller.h"
#include "io/read/settings.h"
#include "io/write/side_output.h"

namespace bitmaze {

// What one item of every array must fit. The first maze that can be read sets it.
struct ItemForm {
  Shape shape;
  int64_t layers = 1;  // 2 if that maze has a lever.
};

struct CellArray {
  bool holds_distances() const { return !label || label == Label::kRemaining; }
  int64_t LayersIn(const ItemForm& form) const {
    return label && HasLayers(*label) ? form.layers : 1;
  }
  size_t ItemBytes(const ItemForm& form) const {
    return LayersIn(form) * form.shape.rows * form.shape.cols * value_bytes;
  }
  // Each byte of a wall's value. It fills the padding, and the item of a maze that has none.
  char wall_byte() const { return holds_distances() ? '\xff' : label == Label::kWalls ? 1 : 0; }

  std::optional<Label> label;  // None for --distances, which comes first.
  size_t value_bytes = 1;
};

struct ArrayPlan {
  std::vector<CellArray> arrays;
  std::optional<Shape> pad;
  SolveOptions solving;
};

// An encoder puts this before each run of items. The items of each array follow in turn, from a
// multiple of kLine bytes after the padding. Records without items make a run with an empty form.
struct ItemRun {
  static constexpr size_t kLine = 64;
  size_t BytesOf(const CellArray& array) const {
    return (count * array.ItemBytes(form) + kLine - 1) / kLine * kLine;
  }

  ItemForm form;
  size_t count = 0;
  size_t padding = 0;
};

// Both arguments outlive it. It reads `form` only for a sound record, by when that is set for good.
std::unique_ptr<SideOutput::Encoder> NewArrayEncoder(const ArrayPlan& plan, const ItemForm& form);

// It takes one file for each of the plan's arrays.
std::unique_ptr<SideOutput> NewArrayFiles(ArrayPlan plan);

}  // namespace bitmaze
