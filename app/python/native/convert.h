// Between Python's objects and the library's.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "app/jobs/job_spec.h"
#include "app/python/native/tables.h"
#include "io/write/table.h"
#include "nanobind/nanobind.h"
#include "nanobind/ndarray.h"

namespace bitmaze {

namespace nb = nanobind;

// A job's description, made from a bitmaze._inputs.Input and a list of option values. It keeps the
// arrays from being resized. It is made and destroyed with the GIL held, and may run without it.
class PythonSpec : public JobSpec {
 public:
  PythonSpec(nb::handle input, const nb::list& keywords);
  explicit PythonSpec(const nb::list& keywords);
  PythonSpec(const PythonSpec&) = delete;
  PythonSpec& operator=(const PythonSpec&) = delete;

  const nb::dict& arrow_types() const { return tables_.types(); }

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
  PythonTables tables_{threads};
  std::vector<std::pair<std::string, bool>> flags_;  // The keywords that were True or False.
};

// Raised as TypeError.
struct UnknownKeyword : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// As nb::gil_scoped_release, but a daemon thread that outlives Python does not abort the process.
class GilRelease {
 public:
  GilRelease();
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease();
};

template <class Work>
auto WithoutGil(const Work& work) {
  const GilRelease released;
  return work();
}

// For any thread. `work` may throw only what derives from std::exception.
void WithGil(const std::function<void()>& work);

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
// A shard, with the documents that its count withdrew, as objects that Python can pickle.
nb::tuple ToTuple(const InputSource::Part& part, const CorruptStreams::Causes& withdrawn);
nb::tuple ToTuple(Table table, const nb::dict& arrow_types = {});

}  // namespace bitmaze
