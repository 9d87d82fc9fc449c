// Between Python's objects and the library's.
#pragma once

#include <deque>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "app/jobs/memory/call.h"
#include "app/jobs/memory/table.h"
#include "nanobind/nanobind.h"
#include "nanobind/ndarray.h"

namespace bitmaze {

namespace nb = nanobind;

// A call made from a bitmaze._inputs.Input and a list of option values. It keeps the arrays from
// being resized. It is made and destroyed with the GIL held, and may run without it.
class PythonCall : public Call {
 public:
  PythonCall(nb::handle input, const nb::list& keywords);
  explicit PythonCall(const nb::list& keywords);
  PythonCall(const PythonCall&) = delete;
  PythonCall& operator=(const PythonCall&) = delete;

 private:
  struct Buffer {
    ~Buffer() { PyBuffer_Release(&view); }
    Py_buffer view{};
  };

  const Py_buffer& Borrow(nb::handle array, int flags);
  ArrayView ViewOf(nb::handle array);
  std::span<const Cell> CellsOf(nb::handle array);
  void CheckKeywords(const Options& options) const;

  std::deque<Buffer> buffers_;
  std::vector<std::pair<std::string, bool>> flags_;  // The keywords that were True or False.
};

// Raised as TypeError.
struct UnknownKeyword : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class Work>
auto WithoutGil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

// The array owns the vector's memory.
template <class T>
nb::object ToArray(std::vector<T> items, std::initializer_list<size_t> shape) {
  items.reserve(1);  // NumPy takes a null pointer as a request for memory of its own.
  auto owned = std::make_unique<std::vector<T>>(std::move(items));
  const nb::capsule owner(
      owned.get(), [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  return nb::cast(nb::ndarray<nb::numpy, T>(owned.release()->data(), shape, owner));
}

// Bytes that are not UTF-8 become \xNN.
nb::str ToStr(std::string_view text);
nb::bytes ToBytes(const Statistics& statistics);
Statistics StatisticsOf(const nb::bytes& state);
nb::list ToList(const InputSource::Part& part);
nb::tuple ToTuple(Table table);

}  // namespace bitmaze
