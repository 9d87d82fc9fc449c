#include "io/formats/numpy/array_view.h"

#include <functional>
#include <numeric>
#include <utility>

#include "absl/strings/str_join.h"
#include "engine/cat.h"

namespace bitmaze {

ArrayView ArrayView::InCOrder(const char* data, ElementType type, std::vector<int64_t> shape) {
  std::vector<int64_t> strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), int64_t{type.size},
                      std::multiplies<>());
  return {data, type, std::move(shape), std::move(strides)};
}

const char* ArrayView::Element(int64_t position) const {
  int64_t offset = 0;
  for (size_t axis = shape.size(); axis-- > 0;) {
    offset += position % shape[axis] * strides[axis];
    position /= shape[axis];
  }
  return data + offset;
}

int64_t ElementCount(std::span<const int64_t> shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

std::string ShapeText(std::span<const int64_t> shape) {
  return Cat("(", absl::StrJoin(shape, ", "), shape.size() == 1 ? ",)" : ")");
}

}  // namespace bitmaze
