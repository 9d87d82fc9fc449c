#include "app/python/native/convert.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <exception>

#include "app/jobs/resume/stored_statistics.h"
#include "app/python/native/prepared_map.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

std::string_view ViewOfBytes(nb::handle object) {
  const auto bytes = nb::cast<nb::bytes>(object);
  return {bytes.c_str(), bytes.size()};
}

template <class Part>
auto NumbersOf(Part& part) {
  return std::array{&part.first,      &part.end,       &part.from.offset,
                    &part.from.index, &part.from.line, &part.from.ordinal};
}

InputSource::Part PartOf(nb::handle list) {
  InputSource::Part part;
  const auto numbers = NumbersOf(part);
  for (size_t i = 0; i < nb::len(list); ++i) {
    (i < numbers.size() ? *numbers[i] : part.from.path.emplace_back()) = nb::cast<int64_t>(list[i]);
  }
  return part;
}

CorruptStreams::Causes CausesOf(nb::handle pairs) {
  CorruptStreams::Causes causes;
  for (const nb::handle pair : pairs) causes.emplace(ViewOfBytes(pair[0]), ViewOfBytes(pair[1]));
  return causes;
}

nb::bytes BytesOf(std::string_view text) { return nb::bytes(text.data(), text.size()); }

thread_local PyThreadState* released_state = nullptr;

// During its shutdown, Python ends a thread that asks for the GIL by unwinding its stack, which C++
// frames cannot survive. Such a thread stays here until the process ends.
struct Parking {
  ~Parking() {
    while (is_unwinding) pause();
  }
  volatile bool is_unwinding = true;
};

[[gnu::noinline]] void TakeGil() {
  Parking parking;
  PyEval_RestoreThread(released_state);
  parking.is_unwinding = false;
}

// A handler that raises leaves its exception set, for when Interrupted reaches Python.
bool SignalHandlerRaised() {
  TakeGil();
  const bool raised = PyErr_CheckSignals() != 0;
  released_state = PyEval_SaveThread();
  return raised;
}

}  // namespace

GilRelease::GilRelease() { released_state = PyEval_SaveThread(); }
GilRelease::~GilRelease() { TakeGil(); }

void WithGil(const std::function<void()>& work) {
  std::exception_ptr thrown;
  {
    Parking parking;
    const PyGILState_STATE state = PyGILState_Ensure();
    try {
      work();
    } catch (const std::exception&) {
      thrown = std::current_exception();
    }
    PyGILState_Release(state);
    parking.is_unwinding = false;
  }
  if (thrown) std::rethrow_exception(thrown);
}

PythonSpec::PythonSpec(const nb::list& keywords) {
  settings.tables = &tables_;
  watch.ListenTo(SignalHandlerRaised);
  for (const nb::handle pair : keywords) {
    const std::string name = nb::cast<const char*>(pair[0]);
    const nb::object value = pair[1];
    const bool is_flag = nb::isinstance<nb::bool_>(value);
    if (is_flag) flags_.emplace_back(name, nb::cast<bool>(value));
    if (!is_flag) values.emplace_back(name, ViewOfBytes(value));
    if (is_flag && flags_.back().second) values.emplace_back(name, "");
  }
  inspect = [this](const Options& options) { CheckKeywords(options); };
}

PythonSpec::PythonSpec(nb::handle input, const nb::list& keywords) : PythonSpec(keywords) {
  for (const nb::handle path : input.attr("paths")) {
    const std::string& name = inputs.paths.emplace_back(ViewOfBytes(path));
    if (name.find('\0') != std::string::npos) throw UsageError("a path cannot hold a null byte");
  }
  for (const nb::handle text : input.attr("texts")) inputs.texts.push_back(ViewOfBytes(text));
  inputs.are_items = nb::cast<bool>(input.attr("are_items"));
  for (const nb::handle table : input.attr("tables")) {
    inputs.tables.emplace_back(
        [this, table](const Settings& reading) { return tables_.RowsOf(table, reading); });
    inputs.tables_come_once |= nb::cast<bool>(table.attr("comes_once"));
  }
  for (const nb::handle array : input.attr("arrays")) inputs.arrays.push_back(ViewOf(array));
  if (const nb::object map = input.attr("map"); !map.is_none()) {
    inputs.map = &nb::cast<const PreparedMap&>(map).record();
  }
  if (const nb::object part = input.attr("part"); !part.is_none()) {
    inputs.part = PartOf(part[0]);
    corrupt_streams.Restore({.withdrawn = CausesOf(part[1])});
  }
  if (const nb::object kept = input.attr("kept"); !kept.is_none()) {
    inputs.kept.emplace();
    for (const nb::handle field : kept) {
      inputs.kept->push_back({std::string(ViewOfBytes(field[0])), nb::cast<uint32_t>(field[1])});
    }
  }
  inputs.marks = {.starts = CellsOf(input.attr("starts")),
                  .goals = CellsOf(input.attr("goals")),
                  .levers = CellsOf(input.attr("levers"))};
}

const Py_buffer& PythonSpec::Borrow(nb::handle array, int flags) {
  Py_buffer& view = buffers_.emplace_back().view;
  if (PyObject_GetBuffer(array.ptr(), &view, flags) != 0) throw nb::python_error();
  return view;
}

ArrayView PythonSpec::ViewOf(nb::handle array) {
  const Py_buffer& view = Borrow(array, PyBUF_STRIDES);
  return {.data = static_cast<const char*>(view.buf),
          .type = ParseElementType(nb::str(array.attr("dtype").attr("str")).c_str()),
          .shape = {view.shape, view.shape + view.ndim},
          .strides = {view.strides, view.strides + view.ndim}};
}

std::span<const Cell> PythonSpec::CellsOf(nb::handle array) {
  const Py_buffer& view = Borrow(array, PyBUF_C_CONTIGUOUS);
  return {static_cast<const Cell*>(view.buf), view.len / sizeof(Cell)};
}

void PythonSpec::CheckKeywords(const Options& options) const {
  const auto find = [&](std::string name) -> const Option& {
    for (const Option& option : options) {
      if (option.name == name) return option;
    }
    std::replace(name.begin(), name.end(), '-', '_');
    throw UnknownKeyword(Cat("unexpected keyword argument '", name, "'"));
  };
  for (const auto& [name, value] : values) find(name);
  for (const auto& [name, set] : flags_) {
    const std::string_view takes = find(name).value;
    if (!takes.empty()) throw UsageError(Cat("--", name, " takes ", takes, ", not True or False"));
  }
}

nb::str ToStr(std::string_view text) {
  PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

nb::bytes ToBytes(const Statistics& statistics) { return BytesOf(EncodeStatistics(statistics)); }

Statistics StatisticsOf(const nb::bytes& state) { return DecodeStatistics(ViewOfBytes(state)); }

nb::tuple ToTuple(const InputSource::Part& part, const CorruptStreams::Causes& withdrawn) {
  nb::list numbers;
  for (const int64_t* number : NumbersOf(part)) numbers.append(*number);
  for (const int64_t step : part.from.path) numbers.append(step);
  nb::list causes;
  for (const auto& [name, cause] : withdrawn) {
    causes.append(nb::make_tuple(BytesOf(name), BytesOf(cause)));
  }
  return nb::make_tuple(numbers, causes);
}

nb::tuple ToTuple(Table table, const nb::dict& arrow_types) {
  constexpr std::array kKindNames = {"integer", "real", "text", "count", "boolean", "json"};
  const size_t size = table.size();
  nb::dict columns;
  for (TableColumn& column : table.columns) {
    // Words stay as they are until someone asks for that column.
    const nb::bytes ends(column.ends.data(), column.ends.size() * sizeof(int64_t));
    columns[ToStr(column.name)] = nb::make_tuple(
        kKindNames[static_cast<size_t>(column.kind)], ToArray(std::move(column.values), {size}),
        nb::bytes(column.text.data(), column.text.size()), ends, ToStr(column.field));
  }
  return nb::make_tuple(size, columns, ToBytes(table.statistics), ToStr(table.errors),
                        ToStr(table.remarks), arrow_types);
}

}  // namespace bitmaze
